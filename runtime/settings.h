// The ADAPT_* variables.
#ifndef ADAPT_SETTINGS_H
#define ADAPT_SETTINGS_H

#include <stdbool.h>

enum adapt_policy {
  ADAPT_POLICY_AUTO,
  ADAPT_POLICY_OFF,
  ADAPT_POLICY_SERIAL,
  ADAPT_POLICY_PARALLEL,
  ADAPT_POLICY_RANDOM,
  ADAPT_POLICIES
};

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

// Null unless the variable has a value and the program is not set-uid.
const char *adapt_variable(const char *name);

const char *adapt_policy_name(enum adapt_policy policy);

#endif
