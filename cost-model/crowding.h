// Whether threads that outnumber the cores should spin or sleep.
//
// Spinning and yielding is the quicker way to hand over a core, but under a CPU
// quota it uses the quota up. Either way much of the cost falls between
// regions, so the two are compared by the cost per entry of whole windows of
// the run.
#ifndef ADAPT_CROWDING_H
#define ADAPT_CROWDING_H

#include <stdbool.h>
#include <stdint.h>

struct adapt_crowding_model {
  bool sleeps, on_trial;
  uint8_t wins, losses;
  uint32_t entries;
  uint64_t usual_ns; // per entry
  uint64_t opened, next_trial;
};

// Counts an entry, and returns whether its threads should sleep. `now` is in
// nanoseconds of whatever is scarce: wall time, or under a quota CPU time.
bool adapt_should_sleep(struct adapt_crowding_model *model, uint64_t now);

#endif
