// How many real threads a long entry has from one barrier to the next.
//
// A team can change only at a barrier, so it folds only at those that have been
// seen to lead to a short step. Otherwise it might be stuck on one thread long
// after the reason has gone. A team on one thread can also unfold at a step's
// first loop, which tells the last round of a short loop from the others.
#ifndef ADAPT_GROUPING_H
#define ADAPT_GROUPING_H

#include "cost-model/window.h"

#define ADAPT_KNOWN_PLACES 512

struct adapt_grouping {
  uint32_t real; // 0 to wait for a turn
  bool sleeps;   // at barriers, in place of spinning
};

// Starts zeroed, apart from `cpu`.
struct adapt_grouping_model {
  struct adapt_window_model window;
  uint64_t cpu;          // the latest reading
  uint64_t step_ns;      // on one thread; 0 if unknown
  uint32_t steps, timed; // since the last choice, and the last new reading
  // The step's barrier and loop, among the places, plus 1; 0 for none.
  uint32_t latest[2];
  bool may_fold;
  uintptr_t place[ADAPT_KNOWN_PLACES];
  bool leads_to_short_step[ADAPT_KNOWN_PLACES];
};

// Counts a barrier, known by its nonzero address, that `real` threads have
// reached. `cpu` is the CPU time of the first, read once per scheduler tick.
// Returns whether to choose again.
bool adapt_pass_barrier(struct adapt_grouping_model *model, uintptr_t barrier,
                        uint64_t cpu, uint32_t real);

// The same for the first loop after a barrier.
bool adapt_reach_loop(struct adapt_grouping_model *model, uintptr_t loop,
                      uint32_t real);

// Of the `cores` that the team could use, other processes leave it `granted`.
struct adapt_grouping adapt_choose_grouping(struct adapt_grouping_model *model,
                                            uint64_t now, uint32_t cores,
                                            uint32_t granted);

#endif
