#include "tools/alloc/hypercube.h"

#include "cost-model/trial.h"

#include <string.h>

const struct adapt_allocator adapt_allocators[ADAPT_ALLOCATORS] = {
    {"buddy", ADAPT_BUDDY, ADAPT_RULE_WAIT, 0},
    {"Gray code", ADAPT_GRAY_CODE, ADAPT_RULE_WAIT, 0},
    {"RSR-1", ADAPT_BUDDY, ADAPT_RULE_RSR, 1},
    {"RSR-3", ADAPT_BUDDY, ADAPT_RULE_RSR, 3},
    {"RSR-6", ADAPT_BUDDY, ADAPT_RULE_RSR, 6},
    {"Estimate-fold", ADAPT_BUDDY, ADAPT_RULE_ESTIMATE_FOLD, 0},
    {"auto", ADAPT_BUDDY, ADAPT_RULE_AUTO, 0},
};

enum { REMEMBERED_RUNS = 16, OVERDUE_SHARE = 16 };

struct run {
  const struct adapt_job *job;
  struct adapt_subcube subcube;
  uint64_t start_ns, end_ns, expected_ns;
};

struct measured {
  uint64_t mean_ns, runs;
};

struct machine {
  const struct adapt_workload *workload;
  const struct adapt_allocator *allocator;
  struct adapt_cube cube;
  uint64_t now_ns;
  size_t started, arrived; // the jobs between them are the queue
  size_t running;
  struct run runs[ADAPT_MOST_PROCESSORS]; // the last ends first
  // By program, size asked for and size given.
  struct measured history[ADAPT_PROGRAMS][ADAPT_JOB_DIMENSIONS]
                         [ADAPT_JOB_DIMENSIONS];
};

static uint64_t remaining_ns(const struct machine *machine,
                             const struct run *run) {
  if (machine->allocator->rule != ADAPT_RULE_AUTO)
    return run->end_ns - machine->now_ns;
  uint64_t elapsed = machine->now_ns - run->start_ns;
  // The first job of a kind is as likely as not to be past its middle.
  if (!run->expected_ns)
    return elapsed;
  return adapt_most(run->expected_ns - adapt_least(elapsed, run->expected_ns),
                    elapsed / OVERDUE_SHARE);
}

// For a size that is not free.
static uint64_t wait_ns(const struct machine *machine, uint32_t dimension) {
  enum adapt_share_rule rule = machine->allocator->rule;
  if (rule == ADAPT_RULE_WAIT || rule == ADAPT_RULE_RSR)
    return UINT64_MAX; // they do not ask how long
  struct adapt_lease leases[ADAPT_MOST_PROCESSORS];
  for (size_t i = 0; i < machine->running; i++)
    leases[i] = (struct adapt_lease){machine->runs[i].subcube,
                                     remaining_ns(machine, &machine->runs[i])};
  return adapt_most(1, adapt_buddy_wait_ns(&machine->cube, dimension, leases,
                                           machine->running));
}

static uint64_t known_run_ns(const struct machine *machine,
                             const struct adapt_job *job, uint32_t dimension) {
  if (machine->allocator->rule == ADAPT_RULE_AUTO)
    return machine->history[job->program][job->dimension][dimension].mean_ns;
  return dimension == job->dimension ? job->run_ns : 0;
}

static uint32_t deepest_fold(const struct adapt_allocator *allocator,
                             uint32_t dimension) {
  if (allocator->rule == ADAPT_RULE_AUTO)
    return dimension;
  if (allocator->rule == ADAPT_RULE_ESTIMATE_FOLD)
    return dimension ? dimension - 1 : 0;
  return (uint32_t)adapt_least(allocator->most_folds, dimension);
}

// False if the head of the queue is to wait.
static bool place_head(const struct machine *machine, struct run *run) {
  const struct adapt_job *job = &machine->workload->jobs[machine->started];
  struct adapt_share_option options[ADAPT_JOB_DIMENSIONS];
  struct adapt_share_question question = {
      .rule = machine->allocator->rule,
      .most_folds = machine->allocator->most_folds,
      .options = options,
      .count = deepest_fold(machine->allocator, job->dimension) + 1,
      .machine_cores = 1U << machine->cube.dimension,
      .behind = (uint32_t)(machine->arrived - machine->started - 1)};
  struct adapt_subcube subcube = {0};
  bool fits = false; // and then so do all smaller sizes
  for (uint32_t folds = 0; folds < question.count; folds++) {
    uint32_t dimension = job->dimension - folds;
    fits = fits || adapt_find_subcube(&machine->cube, dimension, &subcube);
    options[folds] = (struct adapt_share_option){
        1U << dimension, known_run_ns(machine, job, dimension),
        fits ? 0 : wait_ns(machine, dimension)};
  }
  if (!fits)
    return false;
  struct adapt_share_choice choice = adapt_fold_or_wait(&question);
  if (options[choice.option].wait_ns)
    return false;
  uint32_t dimension = job->dimension - choice.option;
  if (dimension != subcube.dimension)
    adapt_find_subcube(&machine->cube, dimension, &subcube);
  uint64_t ns = adapt_true_run_ns(machine->workload, job, dimension);
  *run = (struct run){job, subcube, machine->now_ns, machine->now_ns + ns,
                      choice.run_ns};
  return true;
}

static void start(struct machine *machine, struct run run) {
  adapt_take_subcube(&machine->cube, run.subcube);
  size_t at = 0;
  while (at < machine->running && machine->runs[at].end_ns > run.end_ns)
    at++;
  memmove(&machine->runs[at + 1], &machine->runs[at],
          (machine->running++ - at) * sizeof run);
  machine->runs[at] = run;
  machine->started++;
}

static void finish(struct machine *machine, const struct run *run) {
  const struct adapt_job *job = run->job;
  adapt_release_subcube(&machine->cube, run->subcube);
  struct measured *known =
      &machine->history[job->program][job->dimension][run->subcube.dimension];
  uint64_t ns =
      (uint64_t)((double)(run->end_ns - run->start_ns) * job->misreading);
  known->runs = adapt_least(known->runs + 1, REMEMBERED_RUNS);
  known->mean_ns = (known->mean_ns * (known->runs - 1) + ns) / known->runs;
}

// Moves on to the next arrival or end.
static void advance(struct machine *machine) {
  const struct adapt_workload *workload = machine->workload;
  uint64_t arrival = machine->arrived < workload->count
                         ? workload->jobs[machine->arrived].arrival_ns
                         : UINT64_MAX;
  if (machine->running &&
      machine->runs[machine->running - 1].end_ns <= arrival) {
    const struct run *run = &machine->runs[--machine->running];
    machine->now_ns = run->end_ns;
    finish(machine, run);
  } else {
    machine->now_ns = arrival;
    machine->arrived++;
  }
}

struct adapt_outcome adapt_play(const struct adapt_workload *workload,
                                const struct adapt_allocator *allocator) {
  struct machine machine = {
      .workload = workload,
      .allocator = allocator,
      .cube = {allocator->order, workload->shape.cube_dimension, {0}}};
  struct adapt_outcome outcome = {0};
  while (machine.started < workload->count) {
    advance(&machine);
    for (struct run run;
         machine.started < machine.arrived && place_head(&machine, &run);) {
      if (machine.started >= workload->margin &&
          machine.started < workload->count - workload->margin)
        outcome.cost += (double)(run.end_ns - run.job->arrival_ns);
      start(&machine, run);
    }
    if (machine.arrived == workload->count &&
        workload->count - machine.started > workload->count / 100)
      outcome.overloaded = true;
  }
  outcome.cost /= (double)workload->shape.jobs * ADAPT_UNIT_NS;
  return outcome;
}
