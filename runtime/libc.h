// libc, for the part of the runtime that any file with a loop may bring in.
//
// The compiler cannot see a -nostdlib link, so every reference is weak. A weak
// reference takes nothing out of libc.a either, so the needed functions are
// among those that glibc's own start-up code brings into a static program.
#ifndef ADAPT_LIBC_H
#define ADAPT_LIBC_H

#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Nothing runs unless all of these are there.
#define ADAPT_NEEDED_FUNCTIONS(FUNCTION)                                       \
  FUNCTION(calloc)                                                             \
  FUNCTION(clock_gettime)                                                      \
  FUNCTION(fclose)                                                             \
  FUNCTION(fopen)                                                              \
  FUNCTION(free)                                                               \
  FUNCTION(fwrite)                                                             \
  FUNCTION(getcwd)                                                             \
  FUNCTION(getpid)                                                             \
  FUNCTION(mmap)                                                               \
  FUNCTION(pthread_once)                                                       \
  FUNCTION(qsort)                                                              \
  FUNCTION(realloc)                                                            \
  FUNCTION(secure_getenv)                                                      \
  FUNCTION(stat)                                                               \
  FUNCTION(stpcpy)                                                             \
  FUNCTION(strcmp)                                                             \
  FUNCTION(strcpy)                                                             \
  FUNCTION(strlen)                                                             \
  FUNCTION(strncmp)                                                            \
  FUNCTION(strstr)                                                             \
  FUNCTION(vsnprintf)                                                          \
  FUNCTION(write)

#define ADAPT_PRAGMA(text) _Pragma(#text)
#define ADAPT_WEAKEN(name) ADAPT_PRAGMA(weak name)
ADAPT_NEEDED_FUNCTIONS(ADAPT_WEAKEN)

// Each use of these tests for them.
#pragma weak __errno_location
#pragma weak dl_iterate_phdr
#pragma weak realpath
#pragma weak rename
#pragma weak unlink

static inline bool adapt_has_libc(void) {
#define ADAPT_AND_PRESENT(name) &&(name)
  return true ADAPT_NEEDED_FUNCTIONS(ADAPT_AND_PRESENT);
}

// A program without __errno_location never reads errno.
static inline int adapt_save_errno(void) {
  return __errno_location ? errno : 0;
}

static inline void adapt_restore_errno(int saved) {
  if (__errno_location)
    errno = saved;
}

// Zeroed, or null. Not from the heap, which a signal handler may have
// interrupted and a leak checker searches.
static inline void *adapt_map_memory(size_t size) {
  int saved = adapt_save_errno();
  void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  adapt_restore_errno(saved);
  return memory == MAP_FAILED ? nullptr : memory;
}

#ifdef __GLIBC__
// glibc's pthread_atfork() is this, in an archive. A static program lacks it
// only if it never forks.
__attribute__((weak)) int __register_atfork(void (*prepare)(void),
                                            void (*parent)(void),
                                            void (*child)(void), void *object);
extern void *__dso_handle __attribute__((weak, visibility("hidden")));

static inline void adapt_call_in_child(void (*handler)(void)) {
  if (__register_atfork)
    __register_atfork(nullptr, nullptr, handler,
                      &__dso_handle ? __dso_handle : nullptr);
}
#else
#pragma weak pthread_atfork

static inline void adapt_call_in_child(void (*handler)(void)) {
  if (pthread_atfork)
    pthread_atfork(nullptr, nullptr, handler);
}
#endif

#endif
