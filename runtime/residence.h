// Which data can be on a device between launches, going by what the loaded
// objects import, whether they were built with Adapt or not.
#ifndef ADAPT_RESIDENCE_H
#define ADAPT_RESIDENCE_H

#include <stdint.h>

struct adapt_residence {
  bool anywhere;       // by a data directive, an associated pointer or `nowait`
  uintptr_t low, high; // around all `declare target` variables
};

struct adapt_residence adapt_possible_residence(void);

#endif
