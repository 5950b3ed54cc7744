#include "cost-model/loop/pressure.h"

enum { NOBODY = ADAPT_MOST_OPS };

// The oldest result of `op` that is still to be read, once `issuing` has gone.
static int oldest_needed(const struct adapt_pressure *pressure, unsigned op,
                         unsigned issuing) {
  int oldest = pressure->next[op] + (op == issuing);
  ADAPT_EACH_OUT(pressure->graph, op, edge) {
    int read =
        pressure->next[edge->to] + (edge->to == issuing) - edge->distance;
    if (edge->in_register && read < oldest)
      oldest = read;
  }
  return oldest;
}

void adapt_start_pressure(struct adapt_pressure *pressure,
                          const struct adapt_graph *graph,
                          const struct adapt_kernel *kernel) {
  pressure->graph = graph;
  pressure->unroll = kernel->unroll;
  pressure->moves = 0;
  for (unsigned op = 0; op < graph->ops + graph->controls; op++)
    pressure->next[op] = op < graph->ops ? kernel->lead[op] : 0;
  for (unsigned file = 0; file < ADAPT_FILES; file++)
    pressure->live[file] = 0;
  for (unsigned op = 0; op < graph->ops; op++) {
    pressure->oldest[op] = (int16_t)oldest_needed(pressure, op, NOBODY);
    pressure->live[graph->op[op].file] +=
        (pressure->next[op] - pressure->oldest[op]) * graph->op[op].registers;
  }
  for (unsigned file = 0; file < ADAPT_FILES; file++)
    pressure->peak[file] = pressure->live[file];
}

static bool needs_move(const struct adapt_pressure *pressure, unsigned index) {
  const struct adapt_op *op = &pressure->graph->op[index];
  return op->registers && oldest_needed(pressure, op->heir, index) <=
                              pressure->next[index] - pressure->unroll;
}

struct adapt_demand adapt_demand_of(const struct adapt_pressure *pressure,
                                    unsigned index) {
  const struct adapt_graph *graph = pressure->graph;
  const struct adapt_op *op = &graph->op[index];
  if (!op->registers)
    return (struct adapt_demand){0, false};
  int registers = op->registers;
  ADAPT_EACH_IN(graph, index, edge) {
    const struct adapt_op *from = &graph->op[edge->from];
    if (edge->in_register && from->file == op->file &&
        oldest_needed(pressure, edge->from, index) >
            pressure->oldest[edge->from])
      registers -= from->registers;
  }
  return (struct adapt_demand){(int8_t)registers, needs_move(pressure, index)};
}

static void release(struct adapt_pressure *pressure, unsigned index) {
  const struct adapt_op *op = &pressure->graph->op[index];
  int oldest = oldest_needed(pressure, index, NOBODY);
  pressure->live[op->file] -=
      (oldest - pressure->oldest[index]) * op->registers;
  pressure->oldest[index] = (int16_t)oldest;
}

void adapt_press(struct adapt_pressure *pressure, unsigned index) {
  const struct adapt_graph *graph = pressure->graph;
  const struct adapt_op *op = &graph->op[index];
  if (index >= graph->ops)
    return;
  pressure->moves += needs_move(pressure, index);
  pressure->next[index]++;
  ADAPT_EACH_IN(graph, index, edge) {
    if (edge->in_register)
      release(pressure, edge->from);
  }
  pressure->live[op->file] += op->registers;
  if (pressure->live[op->file] > pressure->peak[op->file])
    pressure->peak[op->file] = pressure->live[op->file];
  release(pressure, index);
}

void adapt_measure_pressure(struct adapt_pressure *pressure,
                            const struct adapt_graph *graph,
                            const struct adapt_kernel *kernel) {
  adapt_start_pressure(pressure, graph, kernel);
  for (unsigned i = 0; i < kernel->steps; i++)
    adapt_press(pressure, kernel->step[i]);
}
