// What the drivers know of the kernels. The benchmark defines KERNELS as a list
// of their names, and writes the input.
#ifndef ADAPT_BENCH_KERNEL_H
#define ADAPT_BENCH_KERNEL_H

#include <stdint.h>

#ifndef KERNELS
#define KERNELS dot
#endif

// The gaps keep equal elements of the arrays at different offsets in a page,
// where a core would take a load to depend on an unrelated store.
enum { WORDS = 8192, GAP = 128, TRIP_SLOTS = 32 };

struct input {
  uint64_t out[WORDS], gap[GAP], x[WORDS + GAP], y[WORDS + GAP];
  int32_t indices[WORDS];
  // Ended by a zero.
  int32_t trips[TRIP_SLOTS];
};

typedef void kernel(long, void *, void *, void *, int32_t *);
kernel KERNELS;
static kernel *const kernels[] = {KERNELS};
enum { KERNEL_COUNT = sizeof kernels / sizeof *kernels };

static _Alignas(64) struct input input;

static inline void call_kernel(int number, long trips) {
  kernels[number](trips, input.out, input.x, input.y, input.indices);
}

#endif
