// The published construction of thresholds, from a scatter plot of speed-up
// against work over many loops on one team size. A is the point with the least
// work.
#ifndef ADAPT_FIT_H
#define ADAPT_FIT_H

#include "cost-model/calibration.h"

#include <stddef.h>

struct adapt_point {
  double work, speedup;
};

// `low` is where the line from A to the least-work point with a speed-up of at
// least 0.8 crosses 1. For `high` the line goes to the least-work point above
// the mean speed-up, and it is midway between the crossings of 1 and the mean.
//
// Where there is no such point, a threshold is the most work of any; where A is
// that point, it is A's work. `high` is never below `low`. `count` is at least
// 1.
struct adapt_thresholds adapt_fit_thresholds(const struct adapt_point *points,
                                             size_t count);

#endif
