// Tests the simulator against theory, and our allocator against the others.
#include "test/cases.h"
#include "tools/alloc/experiment.h"

#include <math.h>

static struct adapt_workload_shape shape;

static void reset(void) {
  shape = adapt_default_shape;
  shape.seed = seed;
  shape.jobs = 10000;
  shape.scaling = seed % 2 ? ADAPT_SCALING_MIXED : ADAPT_SCALING_PAPER;
  shape.cube_dimension = ADAPT_LEAST_CUBE;
  shape.load = 0.9;
  shape.mean = 5;
  shape.deviation = 1;
}

static bool is_near(double value, double expected, double tolerance) {
  return fabs(value / expected - 1) <= tolerance;
}

static struct adapt_workload made_workload(void) {
  struct adapt_workload workload;
  CHECK(adapt_make_workload(&workload, shape));
  return workload;
}

static void test_workload_has_the_shape_asked_for(void) {
  struct adapt_workload workload = made_workload();
  double count = workload.count, sum = 0, squares = 0, work = 0, usual = 0;
  for (size_t i = 0; i < workload.count; i++) {
    struct adapt_job job = workload.jobs[i];
    double units = (double)job.run_ns / ADAPT_UNIT_NS;
    sum += units;
    squares += (units - 5) * (units - 5);
    work += (double)(job.run_ns << job.dimension);
    usual += job.dimension == 4;
  }
  CHECK(is_near(sum / count, 5, 0.01) && is_near(squares / count, 1, 0.06));
  // From one deviation under the mean size to two over it.
  CHECK(is_near(usual / count, 0.8186, 0.02));
  uint64_t span = workload.jobs[workload.count - 1].arrival_ns;
  CHECK(is_near(work / 64 / span, 0.9, 0.04));
  CHECK(is_near(workload.margin / count, 0.05, 0.01));
  adapt_free_workload(&workload);
}

// Jobs that take the whole cube make an M/G/1 queue, whose mean wait is given
// by the Pollaczek-Khinchine formula.
static void test_waiting_agrees_with_queueing_theory(void) {
  shape.jobs = 50000;
  shape.load = 0.125;
  struct adapt_workload workload = made_workload();
  for (size_t i = 0; i < workload.count; i++)
    workload.jobs[i].dimension = ADAPT_LEAST_CUBE;
  double rate = (double)workload.count * ADAPT_UNIT_NS /
                workload.jobs[workload.count - 1].arrival_ns;
  double wait = rate * (5 * 5 + 1) / (2 * (1 - rate * 5));
  struct adapt_outcome outcome = adapt_play(&workload, adapt_allocators);
  CHECK(is_near(outcome.cost, 5 + wait, 0.03) && !outcome.overloaded);
  adapt_free_workload(&workload);
}

// One round of seeds covers every size of cube under both kinds of scaling.
static void test_auto_is_within_1_percent_of_the_best_at_every_load(void) {
  enum { CUBES = ADAPT_MOST_DIMENSIONS - ADAPT_LEAST_CUBE + 1 };
  if (seed > 2 * CUBES)
    return;
  shape.cube_dimension += seed % CUBES;
  struct adapt_results results;
  CHECK(adapt_run_experiment(&adapt_experiments[ADAPT_VARY_LOAD], shape, 1,
                             &results));
  for (size_t point = 0; point < results.experiment->points; point++)
    CHECK(adapt_ratio_to_best(&results, point) <= 1.01);
}

static void test_auto_beats_every_other_on_a_small_busy_cube(void) {
  struct adapt_workload workload = made_workload();
  double ours =
      adapt_play(&workload, &adapt_allocators[ADAPT_OUR_ALLOCATOR]).cost;
  for (size_t i = 0; i < ADAPT_OUR_ALLOCATOR; i++)
    CHECK(ours < 0.97 * adapt_play(&workload, &adapt_allocators[i]).cost);
  adapt_free_workload(&workload);
}

static const struct test_case tests[] = {
    TEST(workload_has_the_shape_asked_for),
    TEST(waiting_agrees_with_queueing_theory),
    TEST(auto_is_within_1_percent_of_the_best_at_every_load),
    TEST(auto_beats_every_other_on_a_small_busy_cube),
};

int main(int argc, char **argv) {
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}
