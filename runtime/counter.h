// Counts the calling thread's work: with a perf event that libpfm4 names, or as
// CPU time.
#ifndef ADAPT_COUNTER_H
#define ADAPT_COUNTER_H

#include "cost-model/calibration.h"

// In reports, for a counter without an event.
#define ADAPT_CPU_TIME_NAME "cpu-time"

// Zeroed, it measures CPU time in nanoseconds.
struct adapt_counter {
  char event[ADAPT_COUNTER_BYTES];
  bool is_clock;     // the event is in nanoseconds too
  uint64_t attr[32]; // a perf_event_attr
};

// Loads libpfm4 and tries the event. On failure, returns the cause and leaves
// the counter measuring CPU time.
const char *adapt_choose_counter(struct adapt_counter *counter,
                                 const char *event);

// One measurement, which only the thread that opened it may use.
struct adapt_count {
  int file; // -1 for CPU time
  uint64_t total, since;
  uint64_t overhead; // of a stretch with nothing in it
};

// False if the event cannot be opened now. The count starts paused.
bool adapt_open_count(struct adapt_count *count,
                      const struct adapt_counter *counter);
void adapt_resume_count(struct adapt_count *count);
void adapt_pause_count(struct adapt_count *count);
void adapt_close_count(struct adapt_count *count);

#endif
