#include "cost-model/work.h"

// Throughput costs with data in the first-level cache. They only have to be
// right to a small factor: measured times replace them after the first entries.
const struct adapt_operation_costs adapt_usual_costs = {{
    [ADAPT_OP_INTEGER] = 0.5,
    [ADAPT_OP_INTEGER_DIVIDE] = 30,
    [ADAPT_OP_LOAD] = 1,
    [ADAPT_OP_STORE] = 2,
    [ADAPT_OP_FLOAT_ADD] = 1,
    [ADAPT_OP_FLOAT_MULTIPLY] = 1,
    [ADAPT_OP_FLOAT_DIVIDE] = 20,
    [ADAPT_OP_ATOMIC] = 60,
    [ADAPT_OP_CALL] = 20,
    [ADAPT_OP_LIBRARY_CALL] = 250,
    [ADAPT_OP_SYSTEM_CALL] = 2000,
}};

const char *const adapt_operation_names[ADAPT_OPERATIONS] = {
    [ADAPT_OP_INTEGER] = "integer",
    [ADAPT_OP_INTEGER_DIVIDE] = "integer_divide",
    [ADAPT_OP_LOAD] = "load",
    [ADAPT_OP_STORE] = "store",
    [ADAPT_OP_FLOAT_ADD] = "float_add",
    [ADAPT_OP_FLOAT_MULTIPLY] = "float_multiply",
    [ADAPT_OP_FLOAT_DIVIDE] = "float_divide",
    [ADAPT_OP_ATOMIC] = "atomic",
    [ADAPT_OP_CALL] = "call",
    [ADAPT_OP_LIBRARY_CALL] = "library_call",
    [ADAPT_OP_SYSTEM_CALL] = "system_call",
};

uint64_t adapt_iteration_work(const struct adapt_operation_counts *counts,
                              const struct adapt_operation_costs *costs) {
  double work = 0;
  for (int op = 0; op < ADAPT_OPERATIONS; op++)
    work += costs->cost[op] * counts->count[op];
  return (uint64_t)work + 1;
}
