// The loops behind the scatter plots, each plain and as a parallel region.
#ifndef ADAPT_TOOLS_CALIBRATE_LOOPS_H
#define ADAPT_TOOLS_CALIBRATE_LOOPS_H

#include "cost-model/work.h"

enum { ADAPT_LOOPS = 8, ADAPT_MOST_ITERATIONS = 1 << 21 };

// Runs the iterations from `begin` to before `end`.
typedef void adapt_kernel(long begin, long end);

struct adapt_loop {
  const char *name;
  adapt_kernel *serial, *parallel;
  // As the pass counts them: once in an entry, and in each iteration.
  struct adapt_operation_counts entry, iteration;
};

extern const struct adapt_loop adapt_loops[ADAPT_LOOPS];

void adapt_fill_arrays(void);

// What the pass estimates for the parallel version.
uint64_t adapt_loop_work(const struct adapt_loop *loop, uint64_t iterations,
                         const struct adapt_operation_costs *costs);

#endif
