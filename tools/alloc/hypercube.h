// Plays a workload through one allocator: a hypercube with one queue, first
// come, first served.
//
// The job at the head is reconsidered whenever a job arrives or ends. As in its
// paper, Estimate-fold is told the job's true time at full size and when each
// running job will end. `auto` sees only noisy measurements of finished jobs of
// the same kind, which is to say the same program asking for the same size.
#ifndef ADAPT_TOOLS_ALLOC_HYPERCUBE_H
#define ADAPT_TOOLS_ALLOC_HYPERCUBE_H

#include "cost-model/share/fold_or_wait.h"
#include "cost-model/share/subcube.h"
#include "tools/alloc/workload.h"

struct adapt_allocator {
  const char *name;
  enum adapt_cube_order order;
  enum adapt_share_rule rule;
  uint32_t most_folds;
};

// The published ones, and then ours.
enum { ADAPT_ALLOCATORS = 7, ADAPT_OUR_ALLOCATOR = ADAPT_ALLOCATORS - 1 };
extern const struct adapt_allocator adapt_allocators[ADAPT_ALLOCATORS];

struct adapt_outcome {
  double cost; // the mean time from arrival to end, in units
  // Whether over 1% of the jobs were queued when the last one arrived. The cost
  // then depends on the length of the run.
  bool overloaded;
};

struct adapt_outcome adapt_play(const struct adapt_workload *workload,
                                const struct adapt_allocator *allocator);

#endif
