#ifndef ADAPT_CLOCK_H
#define ADAPT_CLOCK_H

#include "runtime/libc.h"

#include <stdint.h>

static inline uint64_t adapt_ns_of(struct timespec time) {
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static inline uint64_t adapt_read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return adapt_ns_of(now);
}

static inline uint64_t adapt_now(void) {
  return adapt_read_clock(CLOCK_MONOTONIC);
}

// Leaves out the time slices of others, but takes a system call.
static inline uint64_t adapt_thread_time(void) {
  return adapt_read_clock(CLOCK_THREAD_CPUTIME_ID);
}

// For the part of the runtime that any file may bring in. A program may have a
// clock_gettime of its own, but ISO C reserves this name. Only a static program
// lacks it.
#pragma weak timespec_get
static inline uint64_t adapt_wall_time(void) {
  struct timespec now;
  return timespec_get && timespec_get(&now, TIME_UTC) ? adapt_ns_of(now)
                                                      : adapt_now();
}

// Advances once per scheduler tick, and costs a quarter as much to read.
static inline uint64_t adapt_coarse_now(void) {
  return adapt_read_clock(CLOCK_MONOTONIC_COARSE);
}

#endif
