// Measures one team's scatter plot, and fits its thresholds.
#ifndef ADAPT_TOOLS_CALIBRATE_SCATTER_H
#define ADAPT_TOOLS_CALIBRATE_SCATTER_H

#include "runtime/counter.h"
#include "tools/calibrate/loops.h"

#include <stddef.h>

// Of each loop. The points of 32 teams must fit in a machine file.
enum { ADAPT_SIZES = 18, ADAPT_MOST_POINTS = ADAPT_LOOPS * ADAPT_SIZES };

// The primary thread's work in each adapt_measure comes first.
enum { ADAPT_WORK = ADAPT_MEASURES, ADAPT_SPEEDUP, ADAPT_AXES };

struct adapt_scatter {
  struct adapt_team_costs costs;
  size_t rounds; // the fewest samples behind any point
  size_t points;
  const char *loop[ADAPT_MOST_POINTS];
  double axis[ADAPT_AXES][ADAPT_MOST_POINTS];
};

struct adapt_setup {
  uint32_t cores;
  struct adapt_counter counter;
  struct adapt_operation_costs operations;
};

// Overruns the deadline by a few entries at most. On failure, returns the
// cause.
const char *adapt_measure_team(struct adapt_scatter *scatter,
                               const struct adapt_setup *setup,
                               uint32_t threads, uint64_t deadline);

#endif
