// Seeded dependence graphs, on seeded cores.
#ifndef ADAPT_TEST_RANDOM_GRAPH_H
#define ADAPT_TEST_RANDOM_GRAPH_H

#include "cost-model/loop/graph.h"
#include "test/seeded.h"

enum { RANDOM_UNITS = 4 };

static inline struct adapt_op random_op(enum adapt_role role) {
  uint16_t latency = (uint16_t)(1 + below(below(8) ? 6 : 30));
  struct adapt_op op = {.role = (uint8_t)role,
                        .begins_cycle = !below(8),
                        .ends_cycle = !below(16),
                        .writes_freely = !below(4),
                        .perishable = !below(8),
                        .slots = (uint16_t)(below(6) ? 1 : below(5)),
                        .first_write = latency,
                        .last_write = latency,
                        .file = (uint8_t)below(2),
                        .registers = role <= ADAPT_EXECUTE};
  for (uint8_t unit = 0; unit < RANDOM_UNITS && op.slots; unit++)
    if (!below(3))
      op.use[op.uses++] =
          (struct adapt_unit_use){unit, (uint8_t)(below(6) ? 1 : 1 + below(9))};
  return op;
}

static inline void add_random_controls(struct adapt_graph *graph) {
  for (unsigned updates = below(4); updates--;) {
    unsigned user = below(graph->ops);
    unsigned update = adapt_add_op(graph, random_op(ADAPT_CONTROL));
    adapt_add_dependence(graph, user, update, 0, 0, false);
    adapt_add_dependence(graph, update, user, 1 + below(3), 1, false);
  }
  unsigned counter = adapt_add_op(graph, random_op(ADAPT_CONTROL));
  adapt_add_dependence(graph, counter,
                       adapt_add_op(graph, random_op(ADAPT_CONTROL)), 1, 0,
                       false);
}

static inline void make_random_graph(struct adapt_graph *graph) {
  *graph = (struct adapt_graph){
      .core = {.width = (uint8_t)(1 + below(4)), .ordered_writes = below(2)}};
  for (unsigned unit = 0; unit < RANDOM_UNITS; unit++)
    graph->core.units[unit] = (uint8_t)(1 + below(ADAPT_UNIT_COUNT));
  for (unsigned file = 0; file < ADAPT_FILES; file++) {
    graph->core.registers[file] = (int8_t)(4 + below(28));
    graph->core.scratch[file] = (int8_t)(graph->core.registers[file] * 3 / 4);
  }
  unsigned ops = 1 + below(below(8) ? 16 : 60), carried = below(4);
  for (unsigned op = 0; op < ops; op++)
    adapt_add_op(graph, random_op((enum adapt_role)below(ADAPT_CONTROL)));
  for (unsigned edges = below(2 * ops); edges--;) {
    unsigned from = below(ops), to = below(ops);
    unsigned distance =
        from < to && below(6) ? 0 : 1 + below(below(4) ? 3 : 20);
    bool value = graph->op[from].registers && distance < 4 && below(4);
    if (!distance || below(4) < carried)
      adapt_add_dependence(graph, from, to,
                           value ? graph->op[from].last_write : below(2),
                           distance, value);
  }
  add_random_controls(graph);
}

#endif
