// The ADAPT_* variables.
#ifndef ADAPT_POLICY_H
#define ADAPT_POLICY_H

enum adapt_policy {
  ADAPT_POLICY_AUTO,
  ADAPT_POLICY_OFF,
  ADAPT_POLICY_SERIAL,
  ADAPT_POLICY_PARALLEL,
  ADAPT_POLICY_RANDOM,
  ADAPT_POLICIES
};

// Null unless the variable has a value and the program is not set-uid.
const char *adapt_variable(const char *name);

// Complains of a bad value unless another copy of the runtime has.
enum adapt_policy adapt_read_policy(enum adapt_policy fallback);

const char *adapt_policy_name(enum adapt_policy policy);

#endif
