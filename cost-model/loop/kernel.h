// The repeating part of a pipelined loop, which every method produces.
//
// A pass of the kernel runs each operation for `unroll` consecutive iterations.
// In the first pass those start at the operation's `lead`: the prologue has run
// the earlier ones, and the epilogue lets the others catch up. Each copy of a
// value has its own register (modulo variable expansion), so a value that is
// dead within one pass is never moved.
#ifndef ADAPT_LOOP_KERNEL_H
#define ADAPT_LOOP_KERNEL_H

#include "cost-model/loop/graph.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  ADAPT_MOST_UNROLL = 16,
  ADAPT_MOST_STAGES = 8,
  ADAPT_MOST_STEPS = 1024, // operations in a pass
};

enum adapt_method { ADAPT_UNROLL, ADAPT_ESL, ADAPT_SEL, ADAPT_MODULO };

struct adapt_kernel {
  uint8_t method, unroll, stages;
  uint8_t lead[ADAPT_MOST_OPS]; // from 0 to stages - 1
  uint16_t steps;
  // A pass in the order of issue, with the controls. An operation's iterations
  // come in their own order.
  uint16_t step[ADAPT_MOST_STEPS];
};

// Whether a perishable result would have to last from one pass to the next.
static inline bool adapt_perishes(const struct adapt_graph *graph,
                                  const struct adapt_kernel *kernel,
                                  const struct adapt_dependence *edge) {
  return edge->in_register && !edge->distance &&
         graph->op[edge->from].perishable &&
         kernel->lead[edge->from] > kernel->lead[edge->to];
}

// The loop as it is written, `unroll` times over.
void adapt_keep_order(const struct adapt_graph *graph, unsigned unroll,
                      struct adapt_kernel *kernel);

// The two published orderings. L is the loads with the work on their addresses,
// E the computation and S the stores:
//
//   ADAPT_ESL  L1        E(i) S(i) L(i+1)     E(n) S(n)
//   ADAPT_SEL  L1 E1 L2  S(i-1) E(i) L(i+1)   S(n-1) E(n) S(n)
//
// A load that has to wait for a store counts as computation. False if that
// leaves no load.
bool adapt_split_phases(const struct adapt_graph *graph,
                        enum adapt_method method, unsigned unroll,
                        struct adapt_kernel *kernel);

#ifdef __cplusplus
}
#endif
#endif
