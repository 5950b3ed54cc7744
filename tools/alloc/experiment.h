// The three experiments of the Estimate-fold paper. Each varies one property of
// the workload, and at each value plays the same jobs through every allocator.
#ifndef ADAPT_TOOLS_ALLOC_EXPERIMENT_H
#define ADAPT_TOOLS_ALLOC_EXPERIMENT_H

#include "tools/alloc/hypercube.h"

enum adapt_experiment_kind {
  ADAPT_VARY_LOAD,
  ADAPT_VARY_SPREAD,
  ADAPT_VARY_MEAN,
  ADAPT_EXPERIMENTS
};

enum { ADAPT_LEAST_CUBE = 6, ADAPT_MOST_POINTS = 10 };

struct adapt_experiment {
  const char *variable, *description;
  double load, mean, deviation; // 0 for the one that varies
  size_t points;
  double values[ADAPT_MOST_POINTS];
};

extern const struct adapt_experiment adapt_experiments[ADAPT_EXPERIMENTS];

// All but the cube's size and what an experiment sets.
extern const struct adapt_workload_shape adapt_default_shape;

struct adapt_results {
  const struct adapt_experiment *experiment;
  uint32_t processors;
  double cost[ADAPT_ALLOCATORS][ADAPT_MOST_POINTS];
  bool overloaded[ADAPT_ALLOCATORS][ADAPT_MOST_POINTS]; // under any seed
};

// Averages over `runs` seeds, from the shape's on. False if memory ran out.
bool adapt_run_experiment(const struct adapt_experiment *experiment,
                          struct adapt_workload_shape shape, uint32_t runs,
                          struct adapt_results *results);

// Our cost over the least of the others'.
double adapt_ratio_to_best(const struct adapt_results *results, size_t point);

#endif
