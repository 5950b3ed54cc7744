#include "cost-model/loop/choice.h"

#include "cost-model/loop/issue.h"
#include "cost-model/loop/ordering.h"
#include "cost-model/loop/pressure.h"

#include <stdio.h>
#include <stdlib.h>
#define K(name, value) ({static int v=-1; if(v<0) v=getenv(name)?atoi(getenv(name)):value; v;})

enum {
  TYPICAL_CYCLES = 3000, // of a loop whose trip count is unknown
  USUAL_STEPS = 128,     // beyond which a kernel is not unrolled unasked
  MOVE_CYCLES = 2,
  SPILL_CYCLES = 4,
};

static const struct adapt_taste tastes[] = {
    {6, 1, false}, {0, 4, false}, {12, 1, true}, {3, 2, true}, {0, 16, true}};
enum { TASTES = sizeof tastes / sizeof *tastes };

struct search {
  const struct adapt_graph *graph;
  struct adapt_loop_facts facts;
  struct adapt_modulo guide;
  struct adapt_loop_plan *best;
  bool found, fits;
};

static uint32_t most(uint32_t a, uint32_t b) { return a > b ? a : b; }

static uint32_t blend(struct adapt_pace pace) {
  return most((7 * pace.ordered + pace.unordered) / 8, 1);
}

static struct adapt_pace pace_of(const struct adapt_graph *graph,
                                 const struct adapt_kernel *kernel,
                                 uint32_t floor, uint32_t extra) {
  uint32_t ordered = adapt_time_pass(graph, kernel, graph->core.ordered_writes);
  uint32_t unordered =
      graph->core.ordered_writes ? adapt_time_pass(graph, kernel, false) : ordered;
  return (struct adapt_pace){most((ordered + extra) / kernel->unroll, floor),
                             most((unordered + extra) / kernel->unroll, floor)};
}

static uint32_t trips_of(struct adapt_loop_facts facts) {
  return facts.trips ? facts.trips
                     : most(TYPICAL_CYCLES * ADAPT_CYCLE / blend(facts.original),
                            2 * ADAPT_MOST_UNROLL);
}

// Prologue and epilogue are taken to run no faster than the original, as do the
// iterations that are left over.
static uint64_t time_of(struct adapt_loop_facts facts,
                        const struct adapt_kernel *kernel, struct adapt_pace pace,
                        uint32_t setup) {
  uint64_t trips = trips_of(facts), ramp = kernel->stages - 1U;
  uint64_t slow = ramp + (facts.trips && trips >= ramp
                              ? (trips - ramp) % kernel->unroll
                              : kernel->unroll / 2);
  slow = slow < trips ? slow : trips;
  return setup + slow * blend(facts.original) + (trips - slow) * blend(pace);
}

// Fills in the plan's verdict and least trip count.
static void judge(struct adapt_loop_facts facts, uint32_t setup, unsigned percent,
                  struct adapt_loop_plan *plan) {
  const struct adapt_kernel *kernel = &plan->kernel;
  uint64_t before = blend(facts.original), after = blend(plan->pace);
  plan->least_trips = kernel->stages - 1U + kernel->unroll;
  if (facts.forced)
    plan->verdict = ADAPT_TRANSFORM;
  else if (after * (100 + percent) > before * 100 ||
           plan->pace.unordered > facts.original.unordered)
    plan->verdict = ADAPT_NO_GAIN;
  else if (time_of(facts, kernel, plan->pace, setup) * (100 + percent / 2) >
           before * trips_of(facts) * 100)
    plan->verdict = facts.trips ? ADAPT_TOO_SHORT : ADAPT_NO_GAIN;
  else {
    plan->verdict = ADAPT_TRANSFORM;
    plan->least_trips +=
        (uint32_t)(setup / ((before - after) * kernel->unroll)) * kernel->unroll;
  }
}

static bool perishes(const struct adapt_graph *graph, const struct adapt_kernel *kernel,
                     const struct adapt_dependence *edge) {
  return edge->in_register && !edge->distance && graph->op[edge->from].perishable &&
         kernel->lead[edge->from] > kernel->lead[edge->to];
}

// Keeps the kernel if it is the best so far, and returns its cost.
static uint64_t offer(struct search *search, const struct adapt_kernel *kernel) {
  const struct adapt_graph *graph = search->graph;
  struct adapt_loop_plan *best = search->best;
  struct adapt_pressure pressure;
  adapt_measure_pressure(&pressure, graph, kernel);
  for (unsigned i = 1; i <= graph->dependences; i++)
    pressure.moves += perishes(graph, kernel, &graph->dependence[i]);
  uint32_t saved = 0, spilled = 0;
  for (unsigned file = 0; file < ADAPT_FILES; file++) {
    int peak = pressure.peak[file];
    if (peak > graph->core.scratch[file])
      saved += peak - graph->core.scratch[file];
    if (peak && peak > graph->core.registers[file])
      spilled += peak - graph->core.registers[file];
  }
  struct adapt_pace pace = pace_of(
      graph, kernel, best->bounds.recurrence,
      (pressure.moves * MOVE_CYCLES + spilled * SPILL_CYCLES) * ADAPT_CYCLE);
  uint32_t setup = (search->facts.setup_cycles + 2 * saved) * ADAPT_CYCLE;
  // Each operation of added code has to earn its place.
  uint64_t size = (uint64_t)graph->ops *
                  (kernel->unroll + kernel->stages - (kernel->unroll == 1));
  uint64_t cost = time_of(search->facts, kernel, pace, setup) * (K("SZ",2000) + size) *
                  (spilled ? 2 : 1);
  if (pace.unordered > search->facts.original.unordered) cost += cost / 4;
  if (K("DBG",0)) fprintf(stderr, "  m%d u%d s%d pace %.2f %.2f moves %d peak %d/%d %d/%d cost %lu\n", kernel->method, kernel->unroll, kernel->stages, pace.ordered/16., pace.unordered/16., pressure.moves, pressure.peak[0], graph->core.registers[0], pressure.peak[1], graph->core.registers[1], cost);
  if (search->found && cost >= best->cost)
    return cost;
  search->found = true;
  search->fits = !spilled;
  best->cost = cost;
  best->pace = pace;
  best->kernel = *kernel;
  judge(search->facts, setup, K("PC",4), best);
  return cost;
}

// Gives the readers of a perishable result its lead, and whatever they then need.
static void keep_together(const struct adapt_graph *graph,
                          struct adapt_kernel *kernel) {
  uint8_t *lead = kernel->lead;
  for (bool moved = true; moved;) {
    moved = false;
    for (const struct adapt_dependence *edge = graph->dependence + graph->dependences;
         edge > graph->dependence; edge--) {
      if (edge->from >= graph->ops || edge->to >= graph->ops)
        continue;
      if (perishes(graph, kernel, edge))
        lead[edge->to] = lead[edge->from];
      else if (lead[edge->from] + edge->distance < lead[edge->to])
        lead[edge->from] = lead[edge->to] - edge->distance;
      else
        continue;
      moved = true;
    }
  }
}

// Makes the least lead zero. False if there are then too many stages.
static bool count_stages(const struct adapt_graph *graph,
                         struct adapt_kernel *kernel) {
  keep_together(graph, kernel);
  unsigned low = UINT8_MAX, high = 0;
  for (unsigned op = 0; op < graph->ops; op++) {
    low = kernel->lead[op] < low ? kernel->lead[op] : low;
    high = most(high, kernel->lead[op]);
  }
  for (unsigned op = 0; op < graph->ops; op++)
    kernel->lead[op] -= low;
  kernel->stages = (uint8_t)(high - low + 1);
  return kernel->stages <= ADAPT_MOST_STAGES;
}

// Cuts the modulo schedule into stages. Any length from its interval up keeps
// the dependences.
static void cut_stages(const struct search *search, int32_t stages,
                       struct adapt_kernel *kernel) {
  const struct adapt_modulo *guide = &search->guide;
  int32_t length = (int32_t)most(guide->interval, (guide->length - 1) / stages + 1);
  for (unsigned op = 0; op < search->graph->ops; op++)
    kernel->lead[op] = (uint8_t)((guide->length - 1 - guide->time[op]) / length);
  count_stages(search->graph, kernel);
}

static uint64_t order_and_offer(struct search *search, struct adapt_taste taste,
                                struct adapt_kernel *kernel) {
  adapt_order_steps(search->graph, &search->guide, taste, kernel);
  return offer(search, kernel);
}

// Moves the start of a pass to the end of the one before. That changes no time
// by itself, but the list scheduler can then fill the stalls at the old seam.
static void rotate(struct search *search, struct adapt_taste taste,
                   struct adapt_kernel *kernel) {
  for (int turn = 0; turn < K("ROT",6); turn++) {
    for (int i = 0; i <= kernel->steps / K("RD",6); i++)
      if (kernel->step[i] < search->graph->ops)
        kernel->lead[kernel->step[i]]++;
    if (!count_stages(search->graph, kernel))
      return;
    kernel->method = ADAPT_MODULO;
    order_and_offer(search, taste, kernel);
  }
}

static bool allows(const struct search *search, enum adapt_method method) {
  if (search->facts.forced)
    return method == search->facts.method;
  return method == ADAPT_UNROLL || search->facts.may_overlap;
}

static void try_unroll_factor(struct search *search, unsigned unroll) {
  struct adapt_kernel kernel;
  for (enum adapt_method method = ADAPT_ESL; method <= ADAPT_SEL; method++)
    if (allows(search, method) &&
        adapt_split_phases(search->graph, method, unroll, &kernel))
      offer(search, &kernel);
  for (unsigned i = 0; i < TASTES; i++) {
    if (!(K("TM",255) >> i & 1)) continue;
    adapt_keep_order(search->graph, unroll, &kernel);
    if (allows(search, ADAPT_UNROLL)) {
      order_and_offer(search, tastes[i], &kernel);
      if (allows(search, ADAPT_MODULO) && K("RU",1))
        rotate(search, tastes[i], &kernel);
    }
    kernel.method = ADAPT_MODULO;
    for (int stages = 2; allows(search, ADAPT_MODULO) && stages <= ADAPT_MOST_STAGES; stages++) {
      cut_stages(search, stages, &kernel);
      if (stages > 2 && kernel.stages < stages) break;
      order_and_offer(search, tastes[i], &kernel);
      if (K("RM",1)) rotate(search, tastes[i], &kernel);
    }
  }
}

static bool make_guide(const struct adapt_graph *graph, struct adapt_bounds bounds,
                       struct adapt_modulo *guide) {
  return adapt_schedule_modulo(
      graph, (adapt_least_interval(bounds) + ADAPT_CYCLE - 1) / ADAPT_CYCLE, guide);
}

struct adapt_pace adapt_original_pace(const struct adapt_graph *graph) {
  struct adapt_bounds bounds = adapt_bounds_of(graph);
  struct adapt_modulo guide;
  struct adapt_kernel kernel;
  adapt_keep_order(graph, 1, &kernel);
  if (make_guide(graph, bounds, &guide))
    adapt_order_steps(graph, &guide, (struct adapt_taste){K("OL",0), K("OU",4), true}, &kernel);
  return pace_of(graph, &kernel, bounds.recurrence, 0);
}

void adapt_plan_in_order(const struct adapt_graph *graph,
                         struct adapt_loop_facts facts,
                         struct adapt_loop_plan *plan) {
  struct search search = {.graph = graph, .facts = facts, .best = plan};
  *plan = (struct adapt_loop_plan){.verdict = ADAPT_TOO_LARGE,
                                   .bounds = adapt_bounds_of(graph)};
  if (graph->ops * facts.least_unroll + graph->controls > ADAPT_MOST_STEPS ||
      !make_guide(graph, plan->bounds, &search.guide))
    return;
  plan->verdict = ADAPT_NOT_LEGAL;
  for (unsigned unroll = facts.least_unroll; unroll <= facts.most_unroll; unroll *= 2)
    if (unroll == facts.least_unroll || graph->ops * unroll <= (unsigned)K("US",USUAL_STEPS))
      try_unroll_factor(&search, unroll);
  if (search.found && !search.fits && !facts.forced)
    plan->verdict = ADAPT_NO_REGISTERS;
}

struct adapt_pace adapt_bound_pace(const struct adapt_graph *graph) {
  uint32_t interval = adapt_least_interval(adapt_bounds_of(graph));
  return (struct adapt_pace){interval, interval};
}

void adapt_plan_out_of_order(const struct adapt_graph *graph,
                             struct adapt_loop_facts facts,
                             struct adapt_loop_plan *plan) {
  // The bounds are rough, so only a wide margin counts.
  enum { LEAST_PERCENT = 25 };
  *plan = (struct adapt_loop_plan){.verdict = ADAPT_TOO_LARGE,
                                   .bounds = adapt_bounds_of(graph),
                                   .pace = adapt_bound_pace(graph)};
  if (graph->ops * facts.least_unroll + graph->controls > ADAPT_MOST_STEPS)
    return;
  adapt_keep_order(graph, facts.least_unroll, &plan->kernel);
  uint32_t setup = facts.setup_cycles * ADAPT_CYCLE;
  plan->cost = time_of(facts, &plan->kernel, plan->pace, setup);
  judge(facts, setup, LEAST_PERCENT, plan);
  struct adapt_pressure pressure;
  adapt_measure_pressure(&pressure, graph, &plan->kernel);
  for (unsigned file = 0; file < ADAPT_FILES; file++)
    if (pressure.peak[file] && pressure.peak[file] > graph->core.registers[file])
      plan->verdict = ADAPT_NO_REGISTERS;
}
