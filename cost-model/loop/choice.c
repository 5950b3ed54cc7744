#include "cost-model/loop/choice.h"

#include "cost-model/loop/issue.h"
#include "cost-model/loop/ordering.h"
#include "cost-model/loop/pressure.h"

enum {
  TYPICAL_CYCLES = 3000, // of a loop whose trip count is unknown
  FIRST_STEPS = 64,      // the length of kernel that the search starts from
  USUAL_STEPS = 128,     // beyond which a kernel is not unrolled unasked
  SIZE_PRICE = 900,  // operations of added code that halving the time is worth
  LEAST_PERCENT = 3, // of gain
  ROTATIONS = 3,
  MOVE_CYCLES = 2,
  SPILL_CYCLES = 4,
};

static const struct adapt_taste tastes[] = {
    {.latency = 1, .urgency = 3},
    {.latency = 5, .urgency = 1, .saves_registers = true},
    {.latency = 1, .urgency = 1, .saves_registers = true},
    {.latency = 6, .saves_registers = true}};
enum { TASTES = sizeof tastes / sizeof *tastes };

struct search {
  const struct adapt_graph *graph;
  struct adapt_loop_facts facts;
  struct adapt_modulo guide;
  struct adapt_loop_plan *best;
  bool fits;
};

static uint32_t most(uint32_t a, uint32_t b) { return a > b ? a : b; }

static struct adapt_pace pace_of(const struct adapt_graph *graph,
                                 const struct adapt_kernel *kernel,
                                 uint32_t floor, uint32_t extra) {
  uint32_t ordered = adapt_time_pass(graph, kernel, graph->core.ordered_writes);
  uint32_t unordered = graph->core.ordered_writes
                           ? adapt_time_pass(graph, kernel, false)
                           : ordered;
  return (struct adapt_pace){
      most((ordered + extra) / kernel->unroll, most(floor, 1)),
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

// Fills in the plan's verdict and least trip count.
static void judge(struct adapt_loop_facts facts, uint32_t setup,
                  unsigned percent, struct adapt_loop_plan *plan) {
  const struct adapt_kernel *kernel = &plan->kernel;
  uint64_t before = facts.original.ordered, after = plan->pace.ordered;
  plan->least_trips = kernel->stages - 1U + kernel->unroll;
  if (facts.forced)
    plan->verdict = ADAPT_TRANSFORM;
  else if (after * (100 + percent) > before * 100 ||
           after > facts.original_at_best.ordered ||
           plan->pace.unordered > facts.original.unordered)
    plan->verdict = ADAPT_NO_GAIN;
  else if (time_of(facts, kernel, plan->pace.ordered, setup) *
               (100 + percent / 2) >
           before * trips_of(facts) * 100)
    plan->verdict = facts.trips ? ADAPT_TOO_SHORT : ADAPT_NO_GAIN;
  else {
    plan->verdict = ADAPT_TRANSFORM;
    plan->least_trips +=
        (uint32_t)(setup / ((before - after) * kernel->unroll)) *
        kernel->unroll;
  }
}

static bool perishes(const struct adapt_graph *graph,
                     const struct adapt_kernel *kernel,
                     const struct adapt_dependence *edge) {
  return edge->in_register && !edge->distance &&
         graph->op[edge->from].perishable &&
         kernel->lead[edge->from] > kernel->lead[edge->to];
}

static uint32_t beyond(int live, int limit) {
  return live && live > limit ? (uint32_t)(live - limit) : 0;
}

// Each operation of added code has to earn its place.
static uint64_t cost_of(const struct search *search,
                        const struct adapt_kernel *kernel, uint32_t pace,
                        uint32_t setup) {
  uint64_t size = (uint64_t)search->graph->ops *
                  (kernel->unroll + kernel->stages - (kernel->unroll == 1));
  return time_of(search->facts, kernel, pace, setup) * (SIZE_PRICE + size);
}

// Keeps the kernel if it is the best so far, and returns its cost. `rough` is a
// first estimate of a pass, which spares most kernels the full one.
static uint64_t offer(struct search *search, const struct adapt_kernel *kernel,
                      const struct adapt_pressure *pressure, uint32_t rough) {
  const struct adapt_graph *graph = search->graph;
  struct adapt_loop_plan *best = search->best;
  uint32_t saved = 0, spilled = 0, moves = pressure->moves;
  for (unsigned i = 1; i <= graph->dependences; i++)
    moves += perishes(graph, kernel, &graph->dependence[i]);
  for (unsigned file = 0; file < ADAPT_FILES; file++) {
    saved += beyond(pressure->peak[file], graph->core.scratch[file]);
    spilled += beyond(pressure->peak[file], graph->core.registers[file]);
  }
  uint32_t extra = (moves * MOVE_CYCLES + spilled * SPILL_CYCLES) * ADAPT_CYCLE;
  uint32_t setup = (search->facts.setup_cycles + 2 * saved) * ADAPT_CYCLE;
  // Registers are saved on every call, also for the sake of short loops.
  uint64_t handicap = (spilled ? 200 : 100) + (saved ? 3 + saved : 0);
  uint64_t cost = handicap * cost_of(search, kernel,
                                     (rough + extra) / kernel->unroll, setup);
  if (cost >= best->cost)
    return cost;
  struct adapt_pace pace =
      pace_of(graph, kernel, best->bounds.recurrence, extra);
  handicap += pace.unordered > search->facts.original.unordered ? 25 : 0;
  cost = handicap * cost_of(search, kernel, pace.ordered, setup);
  if (cost >= best->cost)
    return cost;
  search->fits = !spilled;
  best->cost = cost;
  best->pace = pace;
  best->kernel = *kernel;
  judge(search->facts, setup, LEAST_PERCENT, best);
  return cost;
}

// Gives the readers of a perishable result its lead, and whatever they then
// need.
static void keep_together(const struct adapt_graph *graph,
                          struct adapt_kernel *kernel) {
  uint8_t *lead = kernel->lead;
  for (bool moved = true; moved;) {
    moved = false;
    for (const struct adapt_dependence *edge =
             graph->dependence + graph->dependences;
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
  int32_t length =
      (int32_t)most(guide->interval, (guide->length - 1) / stages + 1);
  for (unsigned op = 0; op < search->graph->ops; op++)
    kernel->lead[op] =
        (uint8_t)((guide->length - 1 - guide->time[op]) / length);
  count_stages(search->graph, kernel);
}

// A kernel with the taste that ordered it.
struct attempt {
  uint64_t cost;
  unsigned taste;
  struct adapt_kernel kernel;
};

// Whether no order of the kernel's steps could beat the best plan.
static bool is_hopeless(const struct search *search,
                        const struct adapt_kernel *kernel) {
  struct adapt_bounds bounds = search->best->bounds;
  uint32_t controls =
      search->graph->controls * ADAPT_CYCLE / search->graph->core.width;
  bounds.resources += controls / kernel->unroll;
  return 100 * cost_of(search, kernel, adapt_least_interval(bounds),
                       search->facts.setup_cycles * ADAPT_CYCLE) >=
         search->best->cost;
}

// Orders `next`, and makes it the `lead` if it is better.
static bool try(struct search *search, struct attempt *next,
                struct attempt *lead) {
  if (is_hopeless(search, &next->kernel))
    return false;
  struct adapt_pressure pressure;
  uint32_t rough =
      adapt_order_steps(search->graph, &search->guide, tastes[next->taste],
                        &next->kernel, &pressure);
  next->cost = offer(search, &next->kernel, &pressure, rough);
  if (next->cost < lead->cost)
    *lead = *next;
  return true;
}

static bool allows(const struct search *search, enum adapt_method method) {
  return !search->facts.forced || method == search->facts.method;
}

static void try_stages(struct search *search, struct attempt next,
                       struct attempt *lead) {
  next.kernel.method = ADAPT_MODULO;
  for (int stages = 2;
       allows(search, ADAPT_MODULO) && stages <= ADAPT_MOST_STAGES; stages++) {
    cut_stages(search, stages, &next.kernel);
    if ((stages > 2 && next.kernel.stages < stages) ||
        !try(search, &next, lead) || (stages > 2 && next.cost > lead->cost))
      return;
  }
}

static void try_tastes(struct search *search, struct attempt next,
                       struct attempt *lead) {
  for (unsigned tried = next.taste, i = 1; i < TASTES; i++) {
    next.taste = (tried + i) % TASTES;
    try(search, &next, lead);
  }
}

// Moves the start of a pass to the end of the one before. That changes no time
// by itself, but the list scheduler can then fill the stalls at the old seam.
static void try_rotating(struct search *search, struct attempt next,
                         struct attempt *lead) {
  struct adapt_kernel *kernel = &next.kernel;
  kernel->method = ADAPT_MODULO;
  for (int turn = 0; allows(search, ADAPT_MODULO) && turn < ROTATIONS; turn++) {
    for (int i = 0; i <= kernel->steps / 4; i++)
      if (kernel->step[i] < search->graph->ops)
        kernel->lead[kernel->step[i]]++;
    if (!count_stages(search->graph, kernel) || !try(search, &next, lead))
      return;
  }
}

static void try_phases(struct search *search, unsigned unroll) {
  struct adapt_kernel kernel;
  struct adapt_pressure pressure;
  for (enum adapt_method method = ADAPT_ESL; method <= ADAPT_SEL; method++)
    if (allows(search, method) &&
        adapt_split_phases(search->graph, method, unroll, &kernel) &&
        !is_hopeless(search, &kernel)) {
      adapt_measure_pressure(&pressure, search->graph, &kernel);
      offer(search, &kernel, &pressure, 0);
    }
}

static void try_unrolling(struct search *search, unsigned unroll,
                          struct attempt *lead) {
  struct attempt next = {.taste = lead->taste};
  adapt_keep_order(search->graph, unroll, &next.kernel);
  if (allows(search, ADAPT_UNROLL))
    try(search, &next, lead);
  try_stages(search, next, lead);
}

// Changes one thing at a time: there is time for a few dozen orderings.
static void climb(struct search *search) {
  struct adapt_loop_facts facts = search->facts;
  unsigned ops = search->graph->ops, first = facts.least_unroll;
  struct adapt_bounds bounds = search->best->bounds;
  while (2 * first <= facts.most_unroll && 2 * first * ops <= FIRST_STEPS &&
         bounds.recurrence < 2 * bounds.resources)
    first *= 2;
  struct attempt lead = {.cost = UINT64_MAX};
  try_unrolling(search, first, &lead);
  if (lead.cost < UINT64_MAX)
    try_tastes(search, lead, &lead);
  for (unsigned unroll = 2 * first;
       unroll <= facts.most_unroll && unroll * ops <= USUAL_STEPS &&
       lead.kernel.unroll == unroll / 2;
       unroll *= 2)
    try_unrolling(search, unroll, &lead);
  for (unsigned unroll = first / 2;
       unroll >= facts.least_unroll && lead.kernel.unroll == 2 * unroll;
       unroll /= 2)
    try_unrolling(search, unroll, &lead);
  if (lead.cost < UINT64_MAX) {
    try_rotating(search, lead, &lead);
    try_tastes(search, lead, &lead);
  }
  for (unsigned unroll = facts.least_unroll;
       unroll <= facts.most_unroll && unroll <= 2 * first; unroll *= 2)
    if (facts.forced || unroll == lead.kernel.unroll)
      try_phases(search, unroll);
}

static bool make_guide(const struct adapt_graph *graph,
                       struct adapt_bounds bounds, struct adapt_modulo *guide) {
  return adapt_schedule_modulo(
      graph, (adapt_least_interval(bounds) + ADAPT_CYCLE - 1) / ADAPT_CYCLE,
      guide);
}

// LLVM's scheduler follows the critical path, more or less, and does not know
// that writes are ordered.
void adapt_time_original(const struct adapt_graph *graph,
                         struct adapt_loop_facts *facts) {
  struct adapt_bounds bounds = adapt_bounds_of(graph);
  struct adapt_modulo guide;
  struct adapt_pressure pressure;
  struct adapt_kernel kernel;
  adapt_keep_order(graph, 1, &kernel);
  bool guided = make_guide(graph, bounds, &guide);
  struct adapt_pace *paces[] = {&facts->original, &facts->original_at_best};
  for (unsigned i = 0; i < 2; i++) {
    struct adapt_taste taste = {
        .urgency = i ? 1 : 12, .saves_registers = true, .ignores_writes = true};
    if (guided)
      adapt_order_steps(graph, &guide, taste, &kernel, &pressure);
    *paces[i] = pace_of(graph, &kernel, bounds.recurrence, 0);
  }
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
  plan->cost = UINT64_MAX;
  climb(&search);
  if (plan->cost < UINT64_MAX && !search.fits && !facts.forced)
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
  enum { WIDE_PERCENT = 25 };
  *plan = (struct adapt_loop_plan){.verdict = ADAPT_TOO_LARGE,
                                   .bounds = adapt_bounds_of(graph),
                                   .pace = adapt_bound_pace(graph)};
  if (graph->ops * facts.least_unroll + graph->controls > ADAPT_MOST_STEPS)
    return;
  adapt_keep_order(graph, facts.least_unroll, &plan->kernel);
  uint32_t setup = facts.setup_cycles * ADAPT_CYCLE;
  plan->cost = time_of(facts, &plan->kernel, plan->pace.ordered, setup);
  judge(facts, setup, WIDE_PERCENT, plan);
  struct adapt_pressure pressure;
  adapt_measure_pressure(&pressure, graph, &plan->kernel);
  for (unsigned file = 0; file < ADAPT_FILES; file++)
    if (pressure.peak[file] &&
        pressure.peak[file] > graph->core.registers[file])
      plan->verdict = ADAPT_NO_REGISTERS;
}
