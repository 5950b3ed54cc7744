// What the environment and libomp allow regions to do.
#ifndef ADAPT_SETTINGS_H
#define ADAPT_SETTINGS_H

#include "runtime/policy.h"

#include <stdbool.h>

struct adapt_settings {
  enum adapt_policy policy;
  // Whether libomp sizes teams, shares loops and combines reductions in its
  // default way, which is the one that folding reproduces.
  bool teams_are_standard;
  bool fibers_work;
  int blocktime; // libomp's; 0 if it is the user's and must stay
};

// Starts libomp, to learn whether a tool is attached to it.
struct adapt_settings adapt_read_settings(void);

#endif
