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
  bool worker_stack_set; // workers may have more stack than the caller
};

// Starts libomp, to learn whether a tool is attached to it.
struct adapt_settings adapt_read_settings(void);

// Null unless the variable has a value and the program is not set-uid.
const char *adapt_variable(const char *name);

const char *adapt_policy_name(enum adapt_policy policy);

#endif
