// Iterative modulo scheduling (Rau, 1994): a time for each operation such that
// an iteration can start every `interval` cycles.
//
// It works backwards from the results, and so places each operation as late as
// it can. An expression has more inputs than outputs, so that holds the fewest
// registers.
#ifndef ADAPT_LOOP_MODULO_H
#define ADAPT_LOOP_MODULO_H

#include "cost-model/loop/graph.h"

struct adapt_modulo {
  int32_t interval, length;
  int32_t time[ADAPT_MOST_OPS]; // from 0 to length - 1
};

// Finds a schedule with an interval of at least `least` cycles. False if that
// would take more than ADAPT_MOST_INTERVAL.
bool adapt_schedule_modulo(const struct adapt_graph *graph, uint32_t least,
                           struct adapt_modulo *schedule);

#endif
