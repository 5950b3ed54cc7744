#ifndef ADAPT_CLOCK_H
#define ADAPT_CLOCK_H

#include "runtime/libc.h"

#include <stdint.h>

static inline uint64_t adapt_read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t adapt_now(void) {
  return adapt_read_clock(CLOCK_MONOTONIC);
}

// Advances once per scheduler tick, and costs a quarter as much to read.
static inline uint64_t adapt_coarse_now(void) {
  return adapt_read_clock(CLOCK_MONOTONIC_COARSE);
}

#endif
