// The search changes one thing at a time (the stages, the list scheduler's
// taste, the unroll factor), as there is time for only a few dozen orderings.
#include "cost-model/loop/choice.h"

#include "cost-model/loop/ordering.h"
#include "cost-model/loop/score.h"
#include "cost-model/loop/stages.h"

enum {
  FIRST_STEPS = 64,  // the length of kernel that the search starts from
  USUAL_STEPS = 128, // beyond which a kernel is not unrolled unasked
  ROTATIONS = 3,
};

static const struct adapt_taste tastes[] = {
    {.latency = 1, .urgency = 3},
    {.latency = 5, .urgency = 1, .saves_registers = true},
    {.latency = 1, .urgency = 1, .saves_registers = true},
    {.latency = 6, .saves_registers = true}};
enum { TASTES = sizeof tastes / sizeof *tastes };

// A kernel with the taste that ordered it.
struct attempt {
  uint64_t cost;
  unsigned taste;
  struct adapt_kernel kernel;
};

struct search {
  struct adapt_contest contest;
  struct adapt_modulo guide;
  struct attempt leader;
};

static bool allows(const struct search *search, enum adapt_method method) {
  return !search->contest.facts.forced ||
         method == search->contest.facts.method;
}

// False if the attempt is not worth ordering.
static bool try(struct search *search, struct attempt *next) {
  if (adapt_cannot_win(&search->contest, &next->kernel))
    return false;
  struct adapt_pressure pressure;
  uint32_t rough =
      adapt_order_steps(search->contest.graph, &search->guide,
                        tastes[next->taste], &next->kernel, &pressure);
  next->cost = adapt_offer(&search->contest, &next->kernel, &pressure, rough);
  if (next->cost < search->leader.cost)
    search->leader = *next;
  return true;
}

static void try_stages(struct search *search, unsigned unroll) {
  struct attempt next = {.taste = search->leader.taste};
  adapt_keep_order(search->contest.graph, unroll, &next.kernel);
  if (allows(search, ADAPT_UNROLL))
    try(search, &next);
  for (int stages = 2;
       allows(search, ADAPT_MODULO) && stages <= ADAPT_MOST_STAGES; stages++) {
    adapt_cut_stages(search->contest.graph, &search->guide, stages,
                     &next.kernel);
    if ((stages > 2 && next.kernel.stages < stages) || !try(search, &next) ||
        (stages > 2 && next.cost > search->leader.cost))
      return;
  }
}

static void try_tastes(struct search *search) {
  struct attempt next = search->leader;
  for (unsigned i = 1; i < TASTES; i++) {
    next.taste = (next.taste + 1) % TASTES;
    try(search, &next);
  }
}

static void try_rotations(struct search *search) {
  struct attempt next = search->leader;
  for (int turn = 0; allows(search, ADAPT_MODULO) && turn < ROTATIONS; turn++)
    if (!adapt_rotate_stages(search->contest.graph, &next.kernel) ||
        !try(search, &next))
      return;
}

static void try_phases(struct search *search, unsigned unroll) {
  const struct adapt_graph *graph = search->contest.graph;
  struct adapt_kernel kernel;
  struct adapt_pressure pressure;
  for (enum adapt_method method = ADAPT_ESL; method <= ADAPT_SEL; method++)
    if (allows(search, method) &&
        adapt_split_phases(graph, method, unroll, &kernel) &&
        !adapt_cannot_win(&search->contest, &kernel)) {
      adapt_measure_pressure(&pressure, graph, &kernel);
      adapt_offer(&search->contest, &kernel, &pressure, 0);
    }
}

static void climb(struct search *search) {
  struct adapt_loop_facts facts = search->contest.facts;
  struct adapt_bounds bounds = search->contest.best->bounds;
  const struct adapt_kernel *leading = &search->leader.kernel;
  unsigned ops = search->contest.graph->ops, first = facts.least_unroll;
  while (2 * first <= facts.most_unroll && 2 * first * ops <= FIRST_STEPS &&
         bounds.recurrence < 2 * bounds.resources)
    first *= 2;
  try_stages(search, first);
  // E-S-L and S-E-L bring their own order.
  if (!leading->steps) {
    for (unsigned unroll = facts.least_unroll; unroll <= first; unroll *= 2)
      try_phases(search, unroll);
    return;
  }
  try_tastes(search);
  for (unsigned unroll = 2 * first;
       unroll <= facts.most_unroll && unroll * ops <= USUAL_STEPS &&
       leading->unroll == unroll / 2;
       unroll *= 2)
    try_stages(search, unroll);
  for (unsigned unroll = first / 2;
       unroll >= facts.least_unroll && leading->unroll == 2 * unroll;
       unroll /= 2)
    try_stages(search, unroll);
  try_rotations(search);
  try_tastes(search);
  try_phases(search, leading->unroll);
}

static uint32_t whole_cycles(struct adapt_bounds bounds) {
  return (adapt_least_interval(bounds) + ADAPT_CYCLE - 1) / ADAPT_CYCLE;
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
  bool guided = adapt_schedule_modulo(graph, whole_cycles(bounds), &guide);
  struct adapt_pace *paces[] = {&facts->original, &facts->original_at_best};
  for (unsigned i = 0; i < 2; i++) {
    struct adapt_taste taste = {
        .urgency = i ? 1 : 12, .saves_registers = true, .ignores_writes = true};
    if (guided)
      adapt_order_steps(graph, &guide, taste, &kernel, &pressure);
    *paces[i] = adapt_pace_of(graph, &kernel, bounds.recurrence, 0);
  }
}

// False if the least kernel is too large.
static bool start_plan(const struct adapt_graph *graph,
                       struct adapt_loop_facts facts,
                       struct adapt_loop_plan *plan) {
  *plan = (struct adapt_loop_plan){.verdict = ADAPT_TOO_LARGE,
                                   .bounds = adapt_bounds_of(graph),
                                   .cost = UINT64_MAX};
  return graph->ops * facts.least_unroll + graph->controls <= ADAPT_MOST_STEPS;
}

void adapt_plan_in_order(const struct adapt_graph *graph,
                         struct adapt_loop_facts facts,
                         struct adapt_loop_plan *plan) {
  struct search search = {.contest = {graph, facts, plan},
                          .leader.cost = UINT64_MAX};
  if (!start_plan(graph, facts, plan))
    return;
  uint32_t least = whole_cycles(plan->bounds);
  if (!adapt_schedule_modulo(graph,
                             least > facts.interval ? least : facts.interval,
                             &search.guide))
    return;
  plan->verdict = ADAPT_NOT_LEGAL;
  climb(&search);
}

struct adapt_pace adapt_bound_pace(const struct adapt_graph *graph) {
  uint32_t interval = adapt_least_interval(adapt_bounds_of(graph));
  interval += !interval;
  return (struct adapt_pace){interval, interval};
}

void adapt_plan_out_of_order(const struct adapt_graph *graph,
                             struct adapt_loop_facts facts,
                             struct adapt_loop_plan *plan) {
  // The bounds are rough, so only a wide margin counts.
  enum { LEAST_PERCENT = 25 };
  if (!start_plan(graph, facts, plan))
    return;
  plan->pace = adapt_bound_pace(graph);
  adapt_keep_order(graph, facts.least_unroll, &plan->kernel);
  struct adapt_pressure pressure;
  adapt_measure_pressure(&pressure, graph, &plan->kernel);
  adapt_judge(&(struct adapt_contest){graph, facts, plan}, &pressure,
              LEAST_PERCENT);
}
