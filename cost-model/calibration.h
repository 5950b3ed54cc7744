// What a team of each size costs: as `adapt calibrate` measured it, or failing
// that by built-in values. The pass emits the struct as a name and 64-bit
// words, up to its last team.
#ifndef ADAPT_CALIBRATION_H
#define ADAPT_CALIBRATION_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Of the machine file.
#define ADAPT_MACHINE_VERSION 2
#define ADAPT_MOST_MACHINE_BYTES (1 << 20)

#define ADAPT_MOST_TEAMS 32
#define ADAPT_COUNTER_BYTES 128

// The event that the built-in values count.
#define ADAPT_INSTRUCTIONS "instructions"

// The unit of the primary thread's work in a parallel entry.
enum adapt_measure { ADAPT_CPU_TIME, ADAPT_EVENTS, ADAPT_MEASURES };

// T_L and T_H.
struct adapt_thresholds {
  uint64_t low, high;
};

struct adapt_team_costs {
  uint64_t threads;
  uint64_t fork_ns;     // a fork and join with spinning workers
  uint64_t static_work; // the static threshold, in the units of work.h
  struct adapt_thresholds window[ADAPT_MEASURES];
};

struct adapt_calibration {
  char counter[ADAPT_COUNTER_BYTES]; // of ADAPT_EVENTS; empty if there was none
  uint64_t teams;
  struct adapt_team_costs team[ADAPT_MOST_TEAMS]; // by rising size
};

// `measured` may be null. Sizes that it lacks are scaled from the nearest.
struct adapt_team_costs adapt_costs_of(const struct adapt_calibration *measured,
                                       uint32_t threads);

// The same for the one field that every sample needs.
uint32_t adapt_fork_ns(const struct adapt_calibration *measured,
                       uint32_t threads);

#ifdef __cplusplus
}
#endif
#endif
