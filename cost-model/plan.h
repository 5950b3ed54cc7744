// What a policy is told about a region's entries, and what it answers.
#ifndef ADAPT_PLAN_H
#define ADAPT_PLAN_H

#include "cost-model/calibration.h"
#include "cost-model/trial.h"

enum adapt_version { ADAPT_SERIAL, ADAPT_PARALLEL, ADAPT_VERSIONS };

enum adapt_timing {
  ADAPT_UNTIMED,
  ADAPT_WATCHED, // with the coarse clock
  ADAPT_SAMPLED,
  ADAPT_COUNTED, // sampled, and the primary thread's work counted
  ADAPT_CROWDED  // in CPU time, for sharing; no lesson for the policy
};

struct adapt_entry_facts {
  uint64_t work;
  uint32_t cores; // that the parallel version could keep busy
  bool bounded;   // false if `work` had to guess a trip count
  bool flat;      // bounded, with no loop inside another
  const struct adapt_calibration *calibration; // null for built-in values
  // How much longer forks are seen to take than those values say, in 256ths.
  int32_t fork_error;
  // Of a target region, whose `cores` are the host's.
  bool complex;   // branchy, or not data-parallel
  uint64_t bytes; // that the device version moves, both ways
};

static inline uint64_t adapt_fork_of(struct adapt_entry_facts facts,
                                     uint32_t threads) {
  return 1 + (uint64_t)adapt_fork_ns(facts.calibration, threads) *
                 (uint32_t)(256 + facts.fork_error) / 256;
}

// As a plan's `untimed`: there is nothing more to learn.
#define ADAPT_FOR_GOOD UINT32_MAX

// What to do with the next entries of a lane.
struct adapt_plan {
  uint8_t version, reason;
  uint32_t ns;      // that an entry is expected to take; 0 if unknown
  uint32_t untimed; // entries to run before the next sample
  bool whole_team;  // or the size of team_size.h
  bool counted;     // whether that sample is
  // Whether to ask for the plan again at the next entry, for the sake of what
  // other lanes have learned by then. Only if nothing is to run untimed.
  bool provisional;
  // Nonzero for serial entries of unknown length: one in this many, a power of
  // two, is to be watched with the coarse clock.
  uint8_t watch;
  // Whether to sample early if the other version's round moves on from `round`.
  bool would_join;
  uint32_t round;
};

// What one entry showed.
struct adapt_lesson {
  enum adapt_version version;
  enum adapt_timing timing;
  uint32_t threads;
  uint64_t ns;
  uint32_t entries; // of its lane since the last lesson, with itself
  // Only if it was counted; the window is in the unit of the count.
  uint64_t count;
  struct adapt_thresholds window;
};

#endif
