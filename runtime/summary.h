// Completes a region's effects with those of its callees in other files.
#ifndef ADAPT_SUMMARY_H
#define ADAPT_SUMMARY_H

#include "runtime/abi.h"

struct adapt_resolution {
  adapt_effects effects;
  // If a callee brings the first obstacle: its name, and whether it has a
  // summary.
  const char *culprit;
  bool summarised;
};

struct adapt_resolution adapt_resolve(const struct adapt_region *region);

#endif
