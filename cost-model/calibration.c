#include "cost-model/calibration.h"

#include "cost-model/trial.h"
#include "cost-model/work.h"

// libomp releases and gathers a team along a tree, and sets up each thread.
static uint32_t usual_fork_ns(uint64_t threads) {
  unsigned levels = 64 - (unsigned)__builtin_clzll(adapt_most(threads, 2) - 1);
  return adapt_saturate(460 + 300 * levels + 20 * threads);
}

static struct adapt_team_costs usual_costs(uint64_t threads) {
  enum { INSTRUCTIONS_PER_NS = 8, WINDOW = 3 };
  uint64_t fork_ns = usual_fork_ns(threads);
  // One thread's share of the work that just pays for the fork.
  uint64_t share_ns = fork_ns / (adapt_most(threads, 2) - 1);
  uint64_t instructions = INSTRUCTIONS_PER_NS * share_ns;
  return (struct adapt_team_costs){
      threads,
      fork_ns,
      (fork_ns + share_ns) * ADAPT_WORK_PER_NS,
      {[ADAPT_CPU_TIME] = {share_ns, WINDOW * share_ns},
       [ADAPT_EVENTS] = {instructions, WINDOW * instructions}}};
}

static const struct adapt_team_costs *
nearest(const struct adapt_calibration *measured, uint64_t threads) {
  const struct adapt_team_costs *team = measured->team;
  while (team + 1 < measured->team + measured->teams &&
         team[0].threads * team[1].threads < threads * threads)
    team++;
  return team;
}

struct adapt_team_costs adapt_costs_of(const struct adapt_calibration *measured,
                                       uint32_t threads) {
  struct adapt_team_costs to = usual_costs(threads);
  if (!measured)
    return to;
  struct adapt_team_costs costs = *nearest(measured, threads);
  if (costs.threads == threads)
    return costs;
  struct adapt_team_costs from = usual_costs(costs.threads);
  costs.threads = threads;
  costs.fork_ns = adapt_fork_ns(measured, threads);
  costs.static_work =
      adapt_rescale(costs.static_work, from.static_work, to.static_work);
  for (int measure = 0; measure < ADAPT_MEASURES; measure++) {
    struct adapt_thresholds *window = &costs.window[measure];
    uint64_t before = from.window[measure].low, after = to.window[measure].low;
    window->low = adapt_rescale(window->low, before, after);
    window->high = adapt_rescale(window->high, before, after);
  }
  return costs;
}

uint32_t adapt_fork_ns(const struct adapt_calibration *measured,
                       uint32_t threads) {
  if (!measured)
    return usual_fork_ns(threads);
  const struct adapt_team_costs *team = nearest(measured, threads);
  return adapt_rescale(team->fork_ns, usual_fork_ns(team->threads),
                       usual_fork_ns(threads));
}
