#include "tools/calibrate/timing.h"

#include "runtime/clock.h"

// Long against reading the clock, and short against a time slice.
enum { BATCH_NS = 20000 };

// The shorter batches, of which there is at least one, bring the data into the
// right caches.
double adapt_time_kernel(adapt_kernel *kernel, long iterations) {
  kernel(0, iterations);
  for (uint64_t calls = 1;; calls *= 2) {
    uint64_t start = adapt_now();
    for (uint64_t call = 0; call < calls; call++)
      kernel(0, iterations);
    uint64_t ns = adapt_now() - start;
    if (ns >= BATCH_NS)
      return (double)ns / (double)calls;
  }
}
