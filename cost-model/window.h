// Which of a few ways of running is fastest, where much of the cost falls
// between entries or on other threads: spinning or sleeping, taking turns, one
// thread or a team. They are compared by the cost per step, an entry or a
// barrier, of whole windows of the run.
#ifndef ADAPT_WINDOW_H
#define ADAPT_WINDOW_H

#include <stdint.h>

// Starts zeroed, in way 0.
struct adapt_window_model {
  uint8_t way, tried; // `tried` is the latest challenger
  bool on_trial;
  uint8_t wins, losses;
  uint64_t steps, usual_ns; // per step
  uint64_t opened, next_trial;
};

struct adapt_window_facts {
  // In nanoseconds of whatever is scarce: wall time, or under a quota CPU time.
  uint64_t now;
  uint32_t steps; // since the last call
  uint8_t ways;   // the set of those that can be used; it has way 0
  // A way in which progress stands still for up to `pause_ns`, or 0. It is
  // worth trying when others are in it, as they are if `invited`, and it loses
  // ties.
  uint8_t pausing;
  bool invited;
  uint32_t pause_ns;
};

// Starts afresh in a way that is likely to be best. One that is `trusted` is
// not put on trial at once.
void adapt_assume_way(struct adapt_window_model *model, uint8_t way,
                      bool trusted, uint64_t now);

// The way to run until the next call.
uint8_t adapt_choose_way(struct adapt_window_model *model,
                         struct adapt_window_facts facts);

// Whether most steps are long enough to hide the waking of threads. Each has a
// vote, since beside other processes a few of any program's take a time slice.
struct adapt_grain {
  int8_t votes;
  bool coarse;
};

// True if `coarse` has changed.
bool adapt_observe_steps(struct adapt_grain *grain, uint32_t steps,
                         uint64_t ns);

#endif
