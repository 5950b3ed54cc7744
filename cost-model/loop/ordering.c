#include "cost-model/loop/ordering.h"

#include "cost-model/loop/issue.h"

enum { MOVE_PENALTY = 6 * ADAPT_CYCLE, SPILL_PENALTY = 4096 * ADAPT_CYCLE };

struct chooser {
  struct adapt_issue core;
  struct adapt_pressure *pressure;
  const struct adapt_modulo *guide;
  struct adapt_taste taste;
  int limit[ADAPT_FILES];
  // The operations that could go next, and when each has its operands.
  uint16_t candidates, candidate[ADAPT_MOST_OPS];
  int32_t ready[ADAPT_MOST_OPS];
};

static void consider(struct chooser *from, unsigned op) {
  if (from->ready[op] != ADAPT_BLOCKED)
    return;
  from->ready[op] = adapt_operands_ready(&from->core, op);
  if (from->ready[op] != ADAPT_BLOCKED)
    from->candidate[from->candidates++] = (uint16_t)op;
}

static int32_t due(const struct chooser *from, unsigned op) {
  return from->guide->time[op] +
         from->pressure->next[op] * from->guide->interval;
}

static int32_t register_penalty(const struct chooser *from, unsigned op) {
  struct adapt_demand demand = adapt_demand_of(from->pressure, op);
  unsigned file = from->core.graph->op[op].file;
  // Over the limit, the oldest work is the likeliest to free a register.
  if (demand.registers > 0 &&
      from->pressure->live[file] + demand.registers > from->limit[file])
    return SPILL_PENALTY + 4 * ADAPT_CYCLE * due(from, op);
  return demand.move ? MOVE_PENALTY : 0;
}

static unsigned choose(const struct chooser *from) {
  const struct adapt_graph *graph = from->core.graph;
  int32_t soonest = INT32_MAX;
  for (unsigned i = 0; i < from->candidates; i++)
    if (from->candidate[i] < graph->ops &&
        due(from, from->candidate[i]) < soonest)
      soonest = due(from, from->candidate[i]);
  unsigned best = 0;
  int32_t least = INT32_MAX;
  for (unsigned i = 0; i < from->candidates; i++) {
    unsigned op = from->candidate[i];
    int32_t cost =
        ADAPT_CYCLE * adapt_issue_cycle(&from->core, op, from->ready[op]) +
        from->taste.latency * graph->op[op].last_write +
        from->taste.urgency * (op < graph->ops ? due(from, op) - soonest : 2);
    if (cost < least && op < graph->ops)
      cost += register_penalty(from, op);
    if (cost < least) {
      least = cost;
      best = i;
    }
  }
  return best;
}

uint32_t adapt_order_steps(const struct adapt_graph *graph,
                           const struct adapt_modulo *guide,
                           struct adapt_taste taste,
                           struct adapt_kernel *kernel,
                           struct adapt_pressure *pressure) {
  struct chooser from;
  from.pressure = pressure;
  from.guide = guide;
  from.taste = taste;
  from.candidates = 0;
  // One register is held back for the operation that will free the others.
  for (unsigned file = 0; file < ADAPT_FILES; file++)
    from.limit[file] = (taste.saves_registers ? graph->core.registers
                                              : graph->core.scratch)[file] -
                       1;
  adapt_start_issue(&from.core, graph, kernel,
                    graph->core.ordered_writes && !taste.ignores_writes);
  adapt_start_pass(&from.core);
  adapt_start_pressure(pressure, graph, kernel);
  unsigned branch = graph->ops + graph->controls - 1;
  for (unsigned op = 0; op < branch; op++) {
    from.ready[op] = ADAPT_BLOCKED;
    consider(&from, op);
  }
  from.ready[branch] = 0;
  kernel->steps = 0;
  while (from.candidates) {
    unsigned place = choose(&from), op = from.candidate[place];
    from.candidate[place] = from.candidate[--from.candidates];
    adapt_issue(&from.core, op,
                adapt_issue_cycle(&from.core, op, from.ready[op]));
    adapt_press(pressure, op);
    kernel->step[kernel->steps++] = (uint16_t)op;
    from.ready[op] = ADAPT_BLOCKED;
    consider(&from, op);
    ADAPT_EACH_OUT(graph, op, edge) { consider(&from, edge->to); }
  }
  kernel->step[kernel->steps++] = (uint16_t)branch;
  adapt_issue_next(&from.core, branch);
  return adapt_run_pass(&from.core);
}
