// A seeded stream of jobs for a hypercube, with the truth about their times.
//
// Arrivals are Poisson, sizes are N(16, 4) rounded to the nearest power of two,
// and times are normal, all as in the Estimate-fold paper. So that there is
// something to learn, each job is also a run of one of a few programs, which
// accounts for part of its time's variance and for how it scales.
#ifndef ADAPT_TOOLS_ALLOC_WORKLOAD_H
#define ADAPT_TOOLS_ALLOC_WORKLOAD_H

#include <stddef.h>
#include <stdint.h>

enum {
  ADAPT_PROGRAMS = 64,
  ADAPT_JOB_DIMENSIONS = 7, // jobs ask for 1 to 64 processors
  ADAPT_UNIT_NS = 1000000,  // the paper's unit of time
};

enum adapt_scaling {
  ADAPT_SCALING_PAPER, // by adapt_folded_ns
  ADAPT_SCALING_MIXED, // each fold costs a program its own factor, from 1 to 2
};

struct adapt_workload_shape {
  uint32_t seed, jobs; // that count; 5% at each end come on top
  uint32_t cube_dimension;
  enum adapt_scaling scaling;
  double load;            // processor time asked for, over that available
  double mean, deviation; // of run times, in units
  double scatter; // the share of their variance that the program leaves open
  double noise;   // the deviation of a measurement's logarithm
};

struct adapt_job {
  uint64_t arrival_ns, run_ns; // at the size that it asks for
  float misreading;            // measured time over true time
  uint8_t program, dimension;
};

struct adapt_workload {
  struct adapt_workload_shape shape;
  struct adapt_job *jobs;
  size_t count, margin; // the jobs at each end that do not count
  double fold_factor[ADAPT_PROGRAMS];
};

// False if memory ran out.
bool adapt_make_workload(struct adapt_workload *workload,
                         struct adapt_workload_shape shape);
void adapt_free_workload(struct adapt_workload *workload);

// On a subcube that is no larger than the job asks for.
uint64_t adapt_true_run_ns(const struct adapt_workload *workload,
                           const struct adapt_job *job, uint32_t dimension);

#endif
