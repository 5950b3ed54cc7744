#include "cost-model/fit.h"

#include "cost-model/trial.h"

#include <float.h>

// Null if no point is that fast.
static const struct adapt_point *least_work(const struct adapt_point *points,
                                            size_t count, double speedup) {
  const struct adapt_point *least = nullptr;
  for (const struct adapt_point *at = points; at < points + count; at++)
    if (at->speedup >= speedup && (!least || at->work < least->work))
      least = at;
  return least;
}

// The work at which the line from A to the least-work point with the speed-up
// `through` reaches the speed-up `at`.
static uint64_t crossing(const struct adapt_point *points, size_t count,
                         double through, double at) {
  const struct adapt_point *a = least_work(points, count, -DBL_MAX);
  const struct adapt_point *b = least_work(points, count, through);
  double work = a->work;
  if (!b)
    for (size_t i = 0; i < count; i++)
      work = points[i].work > work ? points[i].work : work;
  else if (b->speedup > a->speedup && at > a->speedup)
    work += (b->work - a->work) * (at - a->speedup) / (b->speedup - a->speedup);
  return work < 1        ? 1
         : work < 0x1p53 ? ((uint64_t)(2 * work) + 1) / 2
                         : 1ULL << 53;
}

struct adapt_thresholds adapt_fit_thresholds(const struct adapt_point *points,
                                             size_t count) {
  double mean = 0;
  for (size_t i = 0; i < count; i++)
    mean += points[i].speedup / (double)count;
  uint64_t low = crossing(points, count, 0.8, 1);
  uint64_t high = crossing(points, count, mean * (1 + 1e-9), (1 + mean) / 2);
  return (struct adapt_thresholds){low, adapt_most(low, high)};
}
