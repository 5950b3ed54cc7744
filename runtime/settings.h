// What the environment and libomp allow regions to do.
#ifndef ADAPT_SETTINGS_H
#define ADAPT_SETTINGS_H

#include "cost-model/share/fold_or_wait.h"
#include "runtime/policy.h"

struct adapt_share_setting {
  bool on;
  enum adapt_share_rule rule;
  uint32_t most_folds;
};

struct adapt_settings {
  enum adapt_policy policy;
  struct adapt_share_setting share;
  // Whether libomp sizes teams, shares loops and combines reductions in its
  // default way, which is the one that folding reproduces.
  bool teams_are_standard;
  bool fibers_work;
  bool memory_is_limited; // so that even untouched stacks count
  bool bound;             // libomp pins the threads
  int blocktime;          // libomp's; 0 if it is the user's and must stay
};

// Starts libomp, to learn whether a tool is attached to it.
struct adapt_settings adapt_read_settings(void);

#endif
