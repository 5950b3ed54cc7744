#include "cost-model/work.h"

// Throughput costs with data in the first-level cache. They only have to be
// right to a small factor: measured times replace them after the first entries.
static const double cost[ADAPT_OPERATIONS] = {
    [ADAPT_OP_INTEGER] = 0.5,      [ADAPT_OP_INTEGER_DIVIDE] = 30,
    [ADAPT_OP_LOAD] = 1,           [ADAPT_OP_STORE] = 2,
    [ADAPT_OP_FLOAT_ADD] = 1,      [ADAPT_OP_FLOAT_MULTIPLY] = 1,
    [ADAPT_OP_FLOAT_DIVIDE] = 20,  [ADAPT_OP_ATOMIC] = 60,
    [ADAPT_OP_CALL] = 20,          [ADAPT_OP_LIBRARY_CALL] = 250,
    [ADAPT_OP_SYSTEM_CALL] = 2000,
};

uint64_t adapt_iteration_work(const struct adapt_operation_counts *counts) {
  double work = 0;
  for (int op = 0; op < ADAPT_OPERATIONS; op++)
    work += cost[op] * counts->count[op];
  return (uint64_t)work + 1;
}
