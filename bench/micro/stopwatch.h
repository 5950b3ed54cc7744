// A micro benchmark runs for a set time, not a set number of calls, because its
// columns differ by four orders of magnitude.
#ifndef ADAPT_BENCH_STOPWATCH_H
#define ADAPT_BENCH_STOPWATCH_H

#include <stdio.h>
#include <time.h>

static const double MEASURED_NS = 2e8;

static inline double now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

// A program's parts add up to the mean time of one call.
static inline void print_part(int size, double ns, long all_calls) {
  fprintf(stderr, "ns %d %.4f\n", size, ns / (double)all_calls);
}

#endif
