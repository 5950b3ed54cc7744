#include "tools/alloc/experiment.h"

#include <math.h>

const struct adapt_experiment adapt_experiments[ADAPT_EXPERIMENTS] = {
    [ADAPT_VARY_LOAD] = {.variable = "load",
                         .description = "load",
                         .mean = 5,
                         .deviation = 1,
                         .points = 10,
                         .values = {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9,
                                    0.95}},
    [ADAPT_VARY_SPREAD] = {.variable = "spread",
                           .description = "deviation of run times",
                           .load = 0.55,
                           .mean = 500,
                           .points = 5,
                           .values = {10, 30, 60, 90, 120}},
    [ADAPT_VARY_MEAN] = {.variable = "mean",
                         .description = "mean run time",
                         .load = 0.55,
                         .deviation = 3,
                         .points = 5,
                         .values = {10, 20, 30, 40, 50}},
};

const struct adapt_workload_shape adapt_default_shape = {
    .seed = 1, .jobs = 50000, .scatter = 0.25, .noise = 0.05};

static double fixed_or(double fixed, double value) {
  return fixed > 0 ? fixed : value;
}

static bool add_run(struct adapt_results *results, size_t point,
                    struct adapt_workload_shape shape, uint32_t runs) {
  struct adapt_workload workload;
  if (!adapt_make_workload(&workload, shape))
    return false;
  for (size_t i = 0; i < ADAPT_ALLOCATORS; i++) {
    struct adapt_outcome outcome = adapt_play(&workload, &adapt_allocators[i]);
    results->cost[i][point] += outcome.cost / runs;
    results->overloaded[i][point] |= outcome.overloaded;
  }
  adapt_free_workload(&workload);
  return true;
}

bool adapt_run_experiment(const struct adapt_experiment *experiment,
                          struct adapt_workload_shape shape, uint32_t runs,
                          struct adapt_results *results) {
  *results = (struct adapt_results){.experiment = experiment,
                                    .processors = 1U << shape.cube_dimension};
  for (uint32_t run = 0; run < runs; run++, shape.seed++)
    for (size_t point = 0; point < experiment->points; point++) {
      double value = experiment->values[point];
      shape.load = fixed_or(experiment->load, value);
      shape.mean = fixed_or(experiment->mean, value);
      shape.deviation = fixed_or(experiment->deviation, value);
      if (!add_run(results, point, shape, runs))
        return false;
    }
  return true;
}

double adapt_ratio_to_best(const struct adapt_results *results, size_t point) {
  double best = INFINITY;
  for (size_t i = 0; i < ADAPT_OUR_ALLOCATOR; i++)
    best = fmin(best, results->cost[i][point]);
  return results->cost[ADAPT_OUR_ALLOCATOR][point] / best;
}
