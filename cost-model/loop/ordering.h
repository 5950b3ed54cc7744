// Orders the steps of a kernel whose leads are given, by list scheduling on the
// core of issue.h. That core knows what a reservation table cannot: that a
// stall holds up everything behind it, and that writes may be ordered.
#ifndef ADAPT_LOOP_ORDERING_H
#define ADAPT_LOOP_ORDERING_H

#include "cost-model/loop/modulo.h"

#include "cost-model/loop/pressure.h"

// The next step is the one with the least weighted sum of the cycle in which it
// could issue, which weighs ADAPT_CYCLE, and these.
struct adapt_taste {
  uint8_t latency;      // gathers quick operations before slow ones
  uint8_t urgency;      // its time in the modulo schedule
  bool saves_registers; // may go beyond the scratch ones
  bool ignores_writes;  // being ordered
};

// Leaves `pressure` as it is after the pass. Returns a first estimate of what
// adapt_time_pass() would give.
uint32_t adapt_order_steps(const struct adapt_graph *graph,
                           const struct adapt_modulo *guide,
                           struct adapt_taste taste,
                           struct adapt_kernel *kernel,
                           struct adapt_pressure *pressure);

#endif
