// Frames that are each under the limit for a deep stack add up to more than the caller has.
// THREADS: 2 3
// DECLINES: may need more stack
#include "checksum.h"
#include <pthread.h>

#define LAYER(name, inner)                                                     \
  __attribute__((noinline)) static unsigned name(int i) {                      \
    char text[60000];                                                          \
    snprintf(text, sizeof text, "%d", i);                                      \
    return inner + text[0];                                                    \
  }
LAYER(third, 0) LAYER(second, third(i)) LAYER(first, second(i))

static void *caller(void *unused) {
// CLASS: foldable
#pragma omp parallel
  if (omp_get_thread_num())
    out[omp_get_thread_num()] = first(omp_get_thread_num());
  return NULL;
}

int main(void) {
  pthread_attr_t small;
  pthread_t thread;
  omp_get_max_threads();
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 128 << 10);
  pthread_create(&thread, &small, caller, NULL);
  pthread_join(thread, NULL);
  show("deep");
}
