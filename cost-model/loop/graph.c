#include "cost-model/loop/graph.h"

unsigned adapt_add_op(struct adapt_graph *graph, struct adapt_op op) {
  unsigned index = graph->ops + graph->controls;
  op.heir = (uint16_t)index;
  op.first_in = op.first_out = 0;
  graph->op[index] = op;
  if (index == ADAPT_MOST_OPS)
    graph->overflowed = true;
  else if (op.role == ADAPT_CONTROL)
    graph->controls++;
  else
    graph->ops++;
  return index;
}

void adapt_add_dependence(struct adapt_graph *graph, unsigned from, unsigned to,
                          unsigned latency, unsigned distance,
                          bool in_register) {
  if (graph->dependences == ADAPT_MOST_DEPENDENCES) {
    graph->overflowed = true;
    return;
  }
  uint16_t index = ++graph->dependences;
  graph->dependence[index] = (struct adapt_dependence){
      .from = (uint16_t)from,
      .to = (uint16_t)to,
      .latency = (uint16_t)latency,
      // A shorter distance is only stricter.
      .distance =
          (uint8_t)(distance < ADAPT_MOST_DISTANCE ? distance
                                                   : ADAPT_MOST_DISTANCE),
      .in_register = in_register,
      .next_in = graph->op[to].first_in,
      .next_out = graph->op[from].first_out};
  graph->op[to].first_in = graph->op[from].first_out = index;
}

// Each sweep in program order follows one more backward dependence, and a
// longest path that is no cycle enters each operation once.
bool adapt_earliest_times(const struct adapt_graph *graph, uint32_t interval,
                          int32_t time[]) {
  for (unsigned op = 0; op < graph->ops; op++)
    time[op] = 0;
  for (unsigned sweep = 0, targets = 0; sweep <= targets + 1; sweep++) {
    bool moved = false;
    targets = 0;
    for (unsigned op = 0; op < graph->ops; op++) {
      bool backward = false;
      ADAPT_EACH_IN(graph, op, edge) {
        if (edge->from >= graph->ops)
          continue;
        backward |= edge->from >= op;
        int32_t ready = time[edge->from] + edge->latency * ADAPT_CYCLE -
                        (int32_t)(edge->distance * interval);
        if (ready > time[op]) {
          time[op] = ready;
          moved = true;
        }
      }
      targets += backward;
    }
    if (!moved)
      return true;
  }
  return false;
}

static uint32_t resource_bound(const struct adapt_graph *graph) {
  uint32_t slots = 0, busy[ADAPT_UNITS] = {0};
  for (const struct adapt_op *op = graph->op; op < graph->op + graph->ops;
       op++) {
    slots += op->slots;
    for (unsigned i = 0; i < op->uses; i++)
      busy[op->use[i].unit] += op->use[i].cycles;
  }
  uint32_t bound = slots * ADAPT_CYCLE / graph->core.width;
  for (unsigned unit = 0; unit < ADAPT_UNITS; unit++)
    if (busy[unit] * ADAPT_CYCLE > bound * graph->core.units[unit])
      bound = busy[unit] * ADAPT_CYCLE / graph->core.units[unit];
  return bound;
}

static uint32_t recurrence_bound(const struct adapt_graph *graph) {
  int32_t time[ADAPT_MOST_OPS];
  uint32_t low = 0, high = ADAPT_CYCLE;
  for (; !adapt_earliest_times(graph, high, time); high *= 4)
    low = high + 1;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (adapt_earliest_times(graph, middle, time))
      high = middle;
    else
      low = middle + 1;
  }
  return high;
}

struct adapt_bounds adapt_bounds_of(const struct adapt_graph *graph) {
  return (struct adapt_bounds){resource_bound(graph), recurrence_bound(graph)};
}
