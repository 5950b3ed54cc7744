#include "cost-model/loop/score.h"

#include "cost-model/loop/issue.h"

enum {
  TYPICAL_CYCLES = 3000, // of a loop whose trip count is unknown
  SIZE_PRICE = 900,  // operations of added code that halving the time is worth
  LEAST_PERCENT = 6, // of gain; the model can be that far out
  MOVE_CYCLES = 2,
  SAVE_CYCLES = 2,
  SPILL_CYCLES = 4,
};

static uint32_t most(uint32_t a, uint32_t b) { return a > b ? a : b; }

struct adapt_pace adapt_pace_of(const struct adapt_graph *graph,
                                const struct adapt_kernel *kernel,
                                uint32_t floor, uint32_t extra) {
  uint32_t ordered = adapt_time_pass(graph, kernel, graph->core.ordered_writes);
  uint32_t unordered = graph->core.ordered_writes
                           ? adapt_time_pass(graph, kernel, false)
                           : ordered;
  floor = most(floor, 1);
  return (struct adapt_pace){most((ordered + extra) / kernel->unroll, floor),
                             most((unordered + extra) / kernel->unroll, floor)};
}

static uint32_t trips_of(struct adapt_loop_facts facts) {
  return facts.trips
             ? facts.trips
             : most(TYPICAL_CYCLES * ADAPT_CYCLE / facts.original.ordered,
                    2 * ADAPT_MOST_UNROLL);
}

// Prologue and epilogue are taken to run no faster than the original, as do the
// iterations that are left over.
static uint64_t time_of(struct adapt_loop_facts facts,
                        const struct adapt_kernel *kernel, uint32_t pace,
                        uint32_t setup) {
  uint64_t trips = trips_of(facts), ramp = kernel->stages - 1U;
  uint64_t slow =
      ramp + (facts.trips && trips >= ramp ? (trips - ramp) % kernel->unroll
                                           : kernel->unroll / 2);
  slow = slow < trips ? slow : trips;
  return setup + slow * facts.original.ordered + (trips - slow) * pace;
}

// Each operation of added code has to earn its place.
static uint64_t cost_of(const struct adapt_contest *contest,
                        const struct adapt_kernel *kernel, uint32_t pace,
                        uint32_t setup) {
  uint64_t size = (uint64_t)contest->graph->ops *
                  (kernel->unroll + kernel->stages - (kernel->unroll == 1));
  return time_of(contest->facts, kernel, pace, setup) * (SIZE_PRICE + size);
}

static uint32_t beyond(const struct adapt_pressure *pressure,
                       const int8_t limit[]) {
  uint32_t registers = 0;
  for (unsigned file = 0; file < ADAPT_FILES; file++)
    if (pressure->peak[file] > limit[file])
      registers += pressure->peak[file] - limit[file];
  return registers;
}

static uint32_t setup_of(const struct adapt_contest *contest, uint32_t saved) {
  return (contest->facts.setup_cycles + SAVE_CYCLES * saved) * ADAPT_CYCLE;
}

bool adapt_cannot_win(const struct adapt_contest *contest,
                      const struct adapt_kernel *kernel) {
  const struct adapt_graph *graph = contest->graph;
  struct adapt_bounds bounds = contest->best->bounds;
  bounds.resources +=
      graph->controls * ADAPT_CYCLE / graph->core.width / kernel->unroll;
  return 100 * cost_of(contest, kernel, adapt_least_interval(bounds),
                       setup_of(contest, 0)) >=
         contest->best->cost;
}

void adapt_judge(const struct adapt_contest *contest,
                 const struct adapt_pressure *pressure, unsigned percent) {
  struct adapt_loop_facts facts = contest->facts;
  struct adapt_loop_plan *plan = contest->best;
  const struct adapt_kernel *kernel = &plan->kernel;
  uint32_t setup =
      setup_of(contest, beyond(pressure, contest->graph->core.scratch));
  uint64_t before = facts.original.ordered, after = plan->pace.ordered;
  plan->least_trips = kernel->stages - 1U + kernel->unroll;
  plan->verdict = ADAPT_TRANSFORM;
  if (facts.forced)
    return;
  if (beyond(pressure, contest->graph->core.registers))
    plan->verdict = ADAPT_NO_REGISTERS;
  else if (after * (100 + percent) > before * 100 ||
           after > facts.original_at_best.ordered ||
           plan->pace.unordered > facts.original.unordered)
    plan->verdict = ADAPT_NO_GAIN;
  else if (time_of(facts, kernel, plan->pace.ordered, setup) *
               (100 + percent / 2) >
           before * trips_of(facts) * 100)
    plan->verdict = facts.trips ? ADAPT_TOO_SHORT : ADAPT_NO_GAIN;
  else
    plan->least_trips +=
        (uint32_t)(setup / ((before - after) * kernel->unroll)) *
        kernel->unroll;
}

uint64_t adapt_offer(struct adapt_contest *contest,
                     const struct adapt_kernel *kernel,
                     const struct adapt_pressure *pressure, uint32_t rough) {
  const struct adapt_graph *graph = contest->graph;
  struct adapt_loop_plan *best = contest->best;
  uint32_t saved = beyond(pressure, graph->core.scratch);
  uint32_t spilled = beyond(pressure, graph->core.registers),
           moves = pressure->moves;
  for (unsigned i = 1; i <= graph->dependences; i++)
    moves += adapt_perishes(graph, kernel, &graph->dependence[i]);
  uint32_t extra = (moves * MOVE_CYCLES + spilled * SPILL_CYCLES) * ADAPT_CYCLE;
  uint32_t setup = setup_of(contest, saved);
  // Registers are saved on every call, also on those that run the original
  // loop.
  uint64_t percent = (spilled ? 200 : 100) + (saved ? 3 + saved : 0);
  uint64_t cost = percent * cost_of(contest, kernel,
                                    (rough + extra) / kernel->unroll, setup);
  if (cost >= best->cost)
    return cost;
  struct adapt_pace pace =
      adapt_pace_of(graph, kernel, best->bounds.recurrence, extra);
  percent += pace.unordered > contest->facts.original.unordered ? 25 : 0;
  cost = percent * cost_of(contest, kernel, pace.ordered, setup);
  if (cost >= best->cost)
    return cost;
  best->cost = cost;
  best->pace = pace;
  best->kernel = *kernel;
  adapt_judge(contest, pressure, LEAST_PERCENT);
  return cost;
}
