// Whether a job whose cores are not all free should fold onto fewer or wait.
//
// Cores are only counted: the caller finds out which sizes it could have, and
// when. It asks again whenever that changes, and starts the job once the chosen
// option has no wait. Everything is integer arithmetic, which saturates.
#ifndef ADAPT_SHARE_FOLD_OR_WAIT_H
#define ADAPT_SHARE_FOLD_OR_WAIT_H

#include <stdint.h>

enum adapt_share_rule {
  // The least T + 2W + 2 * behind * (W + T * cores / machine_cores), with T the
  // time measured at each size and W the wait. With a queue it may fold even
  // though the request is free. With no time measured it starts soonest.
  ADAPT_RULE_AUTO,
  // The request if it is free, else the least T + 2W. One measured time and the
  // formula give all the others.
  ADAPT_RULE_ESTIMATE_FOLD,
  // The largest size within `most_folds` halvings that is free, else the one
  // that will be free first.
  ADAPT_RULE_RSR,
  ADAPT_RULE_WAIT,
};

struct adapt_share_option {
  uint32_t cores;   // at least 1
  uint64_t run_ns;  // 0 if not measured
  uint64_t wait_ns; // 0 only if the cores are free now
};

struct adapt_share_question {
  enum adapt_share_rule rule;
  uint32_t most_folds;
  // At least one. The first is the request, and each has fewer cores than the
  // one before.
  const struct adapt_share_option *options;
  uint32_t count;
  uint32_t machine_cores; // that the jobs compete for
  uint32_t behind;        // jobs that cannot start before this one
};

struct adapt_share_choice {
  uint32_t option;
  uint64_t run_ns; // measured or estimated; 0 if no size has been measured
  // Leaves out the time already spent in the queue, which no choice changes.
  // Under RSR and waiting it is the job's own T + W.
  uint64_t cost_ns;
};

struct adapt_share_choice
adapt_fold_or_wait(const struct adapt_share_question *question);

// The time on `to` cores of a job that takes `ns` on `from`, by Estimate-fold's
// formula: speed-up is linear up to four cores and logarithmic from there.
uint64_t adapt_folded_ns(uint64_t ns, uint32_t from, uint32_t to);

#endif
