// The static work estimate: W(n) = n * sum(cost[op] * count[op]).
#ifndef ADAPT_WORK_H
#define ADAPT_WORK_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// One unit of work is about a quarter of a cycle: the time of the cheapest
// operation on a core that issues four.
#define ADAPT_WORK_PER_NS 16

enum adapt_operation {
  ADAPT_OP_INTEGER,
  ADAPT_OP_INTEGER_DIVIDE,
  ADAPT_OP_LOAD,
  ADAPT_OP_STORE,
  ADAPT_OP_FLOAT_ADD,
  ADAPT_OP_FLOAT_MULTIPLY,
  ADAPT_OP_FLOAT_DIVIDE,
  ADAPT_OP_ATOMIC,
  ADAPT_OP_CALL,
  ADAPT_OP_LIBRARY_CALL,
  ADAPT_OP_SYSTEM_CALL,
  ADAPT_OPERATIONS
};

// How often each operation runs. Counts are fractional because the arms of a
// branch weigh the same.
struct adapt_operation_counts {
  double count[ADAPT_OPERATIONS];
};

// In units of work.
struct adapt_operation_costs {
  double cost[ADAPT_OPERATIONS];
};

extern const struct adapt_operation_costs adapt_usual_costs;

// As in the machine file.
extern const char *const adapt_operation_names[ADAPT_OPERATIONS];

// The work of one iteration; at least 1.
uint64_t adapt_iteration_work(const struct adapt_operation_counts *counts,
                              const struct adapt_operation_costs *costs);

#ifdef __cplusplus
}
#endif
#endif
