// A round takes one sample of every point, so a disturbance spoils a few
// samples of many points and not all the samples of one.
#include "tools/calibrate/scatter.h"

#include "cost-model/fit.h"
#include "cost-model/trial.h"
#include "runtime/clock.h"
#include "tools/calibrate/progress.h"
#include "tools/calibrate/statistics.h"
#include "tools/calibrate/team.h"
#include "tools/calibrate/timing.h"

#include <math.h>

struct trial {
  long iterations;
  struct adapt_series serial, parallel, counted[ADAPT_MEASURES];
};

// Point i is loop i / ADAPT_SIZES, at rising sizes.
struct trials {
  struct adapt_series fork;
  struct trial point[ADAPT_MOST_POINTS];
};

// At least 1.
static uint64_t time_until(uint64_t deadline) {
  return deadline - adapt_least(adapt_now(), deadline - 1);
}

static double typical_ns(adapt_kernel *kernel, long iterations,
                         uint64_t deadline) {
  enum { SAMPLES = 16 };
  struct adapt_series times = {0};
  do
    adapt_extend(&times, adapt_time_kernel(kernel, iterations));
  while (times.count < SAMPLES && adapt_now() < deadline);
  return adapt_lower_quartile(&times);
}

// After one size with hardly any work, serial times rise evenly from a quarter
// of a fork to where the fork no longer matters, if the budget allows. Each
// loop's sizes lie between those of the others.
static void choose_sizes(struct trials *trials, uint32_t threads,
                         uint64_t budget_ns, uint64_t deadline) {
  enum { FORKS_PER_THREAD = 128, LEAST_FORKS = 8 };
  enum { ENTRIES_IN_BUDGET = 400, PROBE = 1024 };
  double fork_ns = typical_ns(adapt_empty_region, 0, deadline);
  double longest_ns = fmin(FORKS_PER_THREAD * threads * fork_ns,
                           (double)budget_ns / ENTRIES_IN_BUDGET);
  // A plot that ends before the crossover would give too low a threshold.
  longest_ns = fmax(longest_ns, LEAST_FORKS * fork_ns);
  double shortest_ns = fmin(fork_ns / 4, longest_ns / 64);
  for (int loop = 0; loop < ADAPT_LOOPS; loop++) {
    double each = typical_ns(adapt_loops[loop].serial, PROBE, deadline) / PROBE;
    double most = fmin(longest_ns / each, ADAPT_MOST_ITERATIONS / 2.0);
    double least = fmin(shortest_ns / each, most / 64);
    struct trial *trial = &trials->point[loop * ADAPT_SIZES];
    trial->iterations = threads;
    for (int size = 1; size < ADAPT_SIZES; size++) {
      double step = (size - (double)loop / ADAPT_LOOPS) / (ADAPT_SIZES - 1);
      trial[size].iterations =
          lround(fmax(least * pow(most / least, step),
                      (double)trial[size - 1].iterations + 1));
    }
  }
}

static void sample(struct trial *trial, const struct adapt_loop *loop,
                   struct adapt_count *counts, int measures) {
  long size = trial->iterations;
  adapt_extend(&trial->serial, adapt_time_kernel(loop->serial, size));
  adapt_extend(&trial->parallel, adapt_time_kernel(loop->parallel, size));
  for (int measure = 0; measure < measures; measure++) {
    // The first entry brings this region's code into the caches.
    adapt_count_share(loop, size, &counts[measure]);
    adapt_extend(&trial->counted[measure],
                 (double)adapt_count_share(loop, size, &counts[measure]));
  }
}

// False if the event could not be opened.
static bool run_rounds(struct trials *trials, uint32_t cores,
                       const struct adapt_counter *counter, uint64_t deadline) {
  // Has no factor in common with the number of points, so that a round that is
  // cut short still has some of every loop and size.
  enum { STRIDE = 89, SAMPLES = ADAPT_MOST_ROUNDS * ADAPT_MOST_POINTS };
  int measures = *counter->event ? ADAPT_MEASURES : 1;
  uint64_t start = adapt_now(), budget = time_until(deadline);
  double done = 0;
  for (int taken = 0; done < 1;) {
    adapt_await_team(cores, adapt_now() + budget / ADAPT_MOST_ROUNDS);
    struct adapt_count counts[ADAPT_MEASURES];
    if (!adapt_open_count(&counts[ADAPT_CPU_TIME],
                          &(struct adapt_counter){0}) ||
        !adapt_open_count(&counts[ADAPT_EVENTS], counter))
      return false;
    adapt_extend(&trials->fork, adapt_time_kernel(adapt_empty_region, 0));
    do {
      int point = taken++ * STRIDE % ADAPT_MOST_POINTS;
      sample(&trials->point[point], &adapt_loops[point / ADAPT_SIZES], counts,
             measures);
      done = fmax((double)taken / SAMPLES,
                  (double)(adapt_now() - start) / (double)budget);
      adapt_show_progress(done);
    } while (done < 1 && taken % ADAPT_MOST_POINTS);
    for (int measure = 0; measure < ADAPT_MEASURES; measure++)
      adapt_close_count(&counts[measure]);
  }
  return true;
}

static void add_points(struct adapt_scatter *scatter,
                       const struct adapt_loop *loop,
                       const struct trial *trials,
                       const struct adapt_operation_costs *operations) {
  size_t first = scatter->points;
  for (const struct trial *at = trials; at < trials + ADAPT_SIZES; at++) {
    scatter->rounds = adapt_least(scatter->rounds, at->serial.count);
    if (!at->serial.count)
      continue;
    size_t point = scatter->points++;
    scatter->loop[point] = loop->name;
    scatter->axis[ADAPT_WORK][point] =
        (double)adapt_loop_work(loop, (uint64_t)at->iterations, operations);
    // Rounded as in the file, whose points then give its thresholds.
    scatter->axis[ADAPT_SPEEDUP][point] =
        ceil(1000 * adapt_lower_quartile(&at->serial) /
             adapt_lower_quartile(&at->parallel)) /
        1000;
    for (int measure = 0; measure < ADAPT_MEASURES; measure++)
      scatter->axis[measure][point] =
          fmax(1, adapt_lower_quartile(&at->counted[measure]));
  }
  for (int axis = 0; axis < ADAPT_AXES; axis++)
    adapt_remove_spikes(scatter->axis[axis] + first, scatter->points - first);
}

static struct adapt_thresholds fit(const struct adapt_scatter *scatter,
                                   int axis) {
  struct adapt_point points[ADAPT_MOST_POINTS];
  for (size_t i = 0; i < scatter->points; i++)
    points[i] = (struct adapt_point){scatter->axis[axis][i],
                                     scatter->axis[ADAPT_SPEEDUP][i]};
  struct adapt_thresholds found = adapt_fit_thresholds(points, scatter->points);
  return (struct adapt_thresholds){adapt_saturate(found.low),
                                   adapt_saturate(found.high)};
}

const char *adapt_measure_team(struct adapt_scatter *scatter,
                               const struct adapt_setup *setup,
                               uint32_t threads, uint64_t deadline) {
  static struct trials trials;
  memset(&trials, 0, sizeof trials);
  uint64_t start = adapt_now(), budget = time_until(deadline);
  uint32_t cores = (uint32_t)adapt_least(threads, setup->cores);
  adapt_ask_for_team(threads);
  if (adapt_await_team(cores, start + budget / 8) != threads)
    return "libomp gave a smaller team";
  choose_sizes(&trials, threads, budget, start + budget / 4);
  if (!run_rounds(&trials, cores, &setup->counter, deadline))
    return "the counter can no longer be opened";

  *scatter = (struct adapt_scatter){.rounds = ADAPT_MOST_ROUNDS};
  for (int loop = 0; loop < ADAPT_LOOPS; loop++)
    add_points(scatter, &adapt_loops[loop], &trials.point[loop * ADAPT_SIZES],
               &setup->operations);
  scatter->costs = (struct adapt_team_costs){
      threads,
      adapt_saturate((uint64_t)adapt_lower_quartile(&trials.fork)),
      fit(scatter, ADAPT_WORK).low,
      {fit(scatter, ADAPT_CPU_TIME), fit(scatter, ADAPT_EVENTS)}};
  return nullptr;
}
