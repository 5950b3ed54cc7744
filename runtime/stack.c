#include "runtime/stack.h"

#include "runtime/libomp.h"

#include <pthread.h>

static thread_local uintptr_t lowest, highest;

[[gnu::cold]] static void find_stack(void) {
  pthread_attr_t attributes;
  void *base = nullptr;
  size_t size = 0;
  if (!pthread_getattr_np(pthread_self(), &attributes)) {
    pthread_attr_getstack(&attributes, &base, &size);
    pthread_attr_destroy(&attributes);
  }
  size_t needed = kmp_get_stacksize_s();
  lowest = (uintptr_t)base + needed - needed / 16;
  highest = (uintptr_t)base + size;
}

bool adapt_has_workers_room(void) {
  if (!lowest)
    find_stack();
  // A coroutine's stack is somewhere else, and of unknown size.
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  return here >= lowest && here < highest;
}
