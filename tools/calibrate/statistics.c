#include "tools/calibrate/statistics.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

double adapt_lower_quartile(const struct adapt_series *series) {
  struct adapt_series sorted = *series;
  qsort(sorted.sample, sorted.count, sizeof(double), by_value);
  return sorted.count ? sorted.sample[sorted.count / 4] : 0;
}

void adapt_remove_spikes(double *values, size_t count) {
  double before = -INFINITY;
  for (size_t i = 0; i + 1 < count; i++) {
    double own = values[i];
    values[i] = fmax(fmin(before, own), fmin(fmax(before, own), values[i + 1]));
    before = own;
  }
}
