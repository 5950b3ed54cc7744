// How many cores other processes keep busy, without their cooperation.
//
// Run-queue delay shows within two time slices that the threads lack cores, but
// is gone once the team has folded. The cores' idle time shows the load in any
// state, but is counted in hundredths of a second. So delay raises the alarm,
// and idle time then sizes the load and sees it end.
#ifndef ADAPT_SHARE_LOAD_H
#define ADAPT_SHARE_LOAD_H

#include <stdint.h>

// Totals up to `now`, in nanoseconds.
struct adapt_usage {
  uint64_t now;
  uint64_t idle; // of the process's cores
  uint64_t own;  // CPU time of the process
};

struct adapt_load_model {
  uint32_t load;
  bool watching;  // usage is wanted, in place of delay
  bool confirmed; // by usage, since the alarm
  bool doubted;   // the last alarm was false, so the next has to be confirmed
  uint8_t readings;
  uint64_t delay, delay_read, strain; // `delay_read` is 0 without a reading
  uint64_t retry;
  struct adapt_usage usage[2]; // the older first
};

// Takes the total run-queue delay of the process's threads.
void adapt_observe_delay(struct adapt_load_model *model, uint32_t cores,
                         uint64_t now, uint64_t delay);

// Learns that no task on the machine waits for a core. If `alone`, none runs
// but the process's own.
void adapt_observe_calm(struct adapt_load_model *model, bool alone);

bool adapt_wants_usage(const struct adapt_load_model *model, uint64_t now);

void adapt_observe_usage(struct adapt_load_model *model, uint32_t cores,
                         struct adapt_usage usage);

#endif
