#include "tools/alloc/workload.h"

#include "cost-model/share/fold_or_wait.h"
#include "tools/dice.h"

#include <math.h>
#include <stdlib.h>

static uint8_t nearest_dimension(double size) {
  uint8_t dimension = 0;
  while (dimension + 1 < ADAPT_JOB_DIMENSIONS && size > 1.5 * (1 << dimension))
    dimension++;
  return dimension;
}

// Mean 0 and variance 1 exactly, or so few programs would shift the times of
// the whole workload.
static void draw_lengths(struct adapt_dice *dice, double *length) {
  double squares = 0;
  for (unsigned i = 0; i < ADAPT_PROGRAMS; i++) {
    length[i] = i % 2 ? -length[i - 1] : adapt_normal(dice);
    squares += length[i] * length[i];
  }
  for (unsigned i = 0; i < ADAPT_PROGRAMS; i++)
    length[i] /= sqrt(squares / ADAPT_PROGRAMS);
}

static struct adapt_job draw_job(struct adapt_dice *dice, const double *length,
                                 const struct adapt_workload_shape *shape) {
  struct adapt_job job = {0};
  job.program = (uint8_t)(adapt_uniform(dice) * ADAPT_PROGRAMS);
  job.dimension = nearest_dimension(16 + 4 * adapt_normal(dice));
  double deviations = sqrt(1 - shape->scatter) * length[job.program] +
                      sqrt(shape->scatter) * adapt_normal(dice);
  double units = shape->mean + shape->deviation * deviations;
  job.run_ns = (uint64_t)(fmax(units, shape->mean / 100) * ADAPT_UNIT_NS);
  job.misreading = (float)exp(shape->noise * adapt_normal(dice));
  return job;
}

bool adapt_make_workload(struct adapt_workload *workload,
                         struct adapt_workload_shape shape) {
  size_t margin = shape.jobs / 18, count = shape.jobs + 2 * margin;
  struct adapt_job *jobs = calloc(count, sizeof *jobs);
  *workload = (struct adapt_workload){shape, jobs, count, margin, {0}};
  if (!jobs)
    return false;

  struct adapt_dice dice = adapt_seeded(shape.seed);
  double length[ADAPT_PROGRAMS], work = 0, now = 0;
  draw_lengths(&dice, length);
  for (unsigned i = 0; i < ADAPT_PROGRAMS; i++)
    workload->fold_factor[i] = 1 + adapt_uniform(&dice);
  for (size_t i = 0; i < count; i++) {
    jobs[i] = draw_job(&dice, length, &shape);
    work += (double)(jobs[i].run_ns << jobs[i].dimension);
  }
  double gap = work / count / (shape.load * (1 << shape.cube_dimension));
  for (size_t i = 0; i < count; i++) {
    now += gap * adapt_exponential(&dice);
    jobs[i].arrival_ns = (uint64_t)now;
  }
  return true;
}

void adapt_free_workload(struct adapt_workload *workload) {
  free(workload->jobs);
}

uint64_t adapt_true_run_ns(const struct adapt_workload *workload,
                           const struct adapt_job *job, uint32_t dimension) {
  if (workload->shape.scaling == ADAPT_SCALING_PAPER)
    return adapt_folded_ns(job->run_ns, 1U << job->dimension, 1U << dimension);
  double ns = (double)job->run_ns;
  for (uint32_t at = job->dimension; at > dimension; at--)
    ns *= workload->fold_factor[job->program];
  return (uint64_t)ns;
}
