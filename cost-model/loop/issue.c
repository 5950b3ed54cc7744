#include "cost-model/loop/issue.h"

static_assert(ADAPT_HISTORY >
                  ADAPT_MOST_UNROLL + ADAPT_MOST_STAGES + ADAPT_MOST_DISTANCE,
              "the history is too short");

static int first_iteration(const struct adapt_issue *core, unsigned op) {
  return op < core->graph->ops ? core->kernel->lead[op] : 0;
}

void adapt_start_issue(struct adapt_issue *core,
                       const struct adapt_graph *graph,
                       const struct adapt_kernel *kernel, bool ordered_writes) {
  core->graph = graph;
  core->kernel = kernel;
  core->ordered_writes = ordered_writes;
  core->cycle = core->slots_used = core->last_write = 0;
  for (unsigned unit = 0; unit < ADAPT_UNITS; unit++)
    for (unsigned i = 0; i < ADAPT_UNIT_COUNT; i++)
      core->free_at[unit][i] = 0;
  for (unsigned op = 0; op < graph->ops + graph->controls; op++)
    core->next[op] = core->end[op] = (int16_t)first_iteration(core, op);
}

void adapt_start_pass(struct adapt_issue *core) {
  for (unsigned op = 0; op < core->graph->ops + core->graph->controls; op++)
    core->end[op] += op < core->graph->ops ? core->kernel->unroll : 1;
}

int32_t adapt_operands_ready(const struct adapt_issue *core, unsigned op) {
  const struct adapt_graph *graph = core->graph;
  if (core->next[op] == core->end[op])
    return ADAPT_BLOCKED;
  int32_t ready = 0;
  ADAPT_EACH_IN(graph, op, edge) {
    unsigned from = edge->from;
    int needed = (op < graph->ops && from < graph->ops ? core->next[op]
                                                       : core->end[from] - 1) -
                 edge->distance;
    if (needed >= core->next[from])
      return ADAPT_BLOCKED;
    if (needed < first_iteration(core, from))
      continue;
    int32_t arrival =
        core->issued_at[needed % ADAPT_HISTORY][from] + edge->latency;
    ready = arrival > ready ? arrival : ready;
  }
  return ready;
}

static void occupy(struct adapt_issue *core, unsigned unit, int32_t until) {
  int32_t *free_at = core->free_at[unit];
  unsigned at = 0;
  for (; at + 1 < core->graph->core.units[unit] && free_at[at + 1] < until;
       at++)
    free_at[at] = free_at[at + 1];
  free_at[at] = until;
}

void adapt_issue(struct adapt_issue *core, unsigned index, int32_t cycle) {
  const struct adapt_op *op = &core->graph->op[index];
  int width = core->graph->core.width;
  core->issued_at[core->next[index]++ % ADAPT_HISTORY][index] = cycle;
  if (!op->slots)
    return;
  for (unsigned i = 0; i < op->uses; i++)
    occupy(core, op->use[i].unit, cycle + op->use[i].cycles);
  if (core->ordered_writes && !op->writes_freely)
    core->last_write = cycle + op->last_write;
  core->slots_used = (cycle > core->cycle ? 0 : core->slots_used) + op->slots;
  for (core->cycle = cycle; core->slots_used >= width;
       core->slots_used -= width)
    core->cycle++;
  if (op->ends_cycle && core->slots_used) {
    core->cycle++;
    core->slots_used = 0;
  }
}

void adapt_issue_next(struct adapt_issue *core, unsigned op) {
  adapt_issue(core, op,
              adapt_issue_cycle(core, op, adapt_operands_ready(core, op)));
}

uint32_t adapt_run_pass(struct adapt_issue *core) {
  int32_t start = core->cycle;
  adapt_start_pass(core);
  for (unsigned i = 0; i < core->kernel->steps; i++)
    adapt_issue_next(core, core->kernel->step[i]);
  return (uint32_t)(core->cycle - start) * ADAPT_CYCLE;
}

uint32_t adapt_time_pass(const struct adapt_graph *graph,
                         const struct adapt_kernel *kernel,
                         bool ordered_writes) {
  struct adapt_issue core;
  adapt_start_issue(&core, graph, kernel, ordered_writes);
  adapt_run_pass(&core);
  // Passes may alternate between two lengths.
  uint32_t second = adapt_run_pass(&core);
  return (second + adapt_run_pass(&core)) / 2;
}
