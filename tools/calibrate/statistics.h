// The thresholds follow the one point with the least work that is fast enough,
// so no single disturbed measurement may decide a point.
#ifndef ADAPT_TOOLS_CALIBRATE_STATISTICS_H
#define ADAPT_TOOLS_CALIBRATE_STATISTICS_H

#include <stddef.h>

// With this many samples a figure no longer improves.
enum { ADAPT_MOST_ROUNDS = 101 };

struct adapt_series {
  size_t count;
  double sample[ADAPT_MOST_ROUNDS];
};

static inline void adapt_extend(struct adapt_series *series, double sample) {
  series->sample[series->count++] = sample;
}

// Disturbances only ever add time, and may hit most samples. 0 if there are
// none.
double adapt_lower_quartile(const struct adapt_series *series);

// For values that should rise: each becomes the median of itself and its two
// neighbours, and the first at most the second. Rising values stay as they are.
void adapt_remove_spikes(double *values, size_t count);

#endif
