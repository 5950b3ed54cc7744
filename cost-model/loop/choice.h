// Chooses a loop's method, unroll factor and kernel. The original loop is
// always a candidate.
#ifndef ADAPT_LOOP_CHOICE_H
#define ADAPT_LOOP_CHOICE_H

#include "cost-model/loop/kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

// Of one iteration, in ADAPT_CYCLE. It is unknown whether a real core orders
// its writes, so a kernel has to win both ways.
struct adapt_pace {
  uint32_t ordered, unordered;
};

struct adapt_loop_facts {
  bool forced; // to use `method` whatever it gains
  uint8_t method;
  uint8_t least_unroll, most_unroll;
  uint32_t trips;    // known or likely; 0 if neither
  uint32_t interval; // in cycles, that the modulo schedule is not to go under
  uint32_t setup_cycles; // before the prologue
  // What the compiler's own scheduler is likely to make of the loop, and what
  // it might.
  struct adapt_pace original, original_at_best;
};

enum adapt_verdict {
  ADAPT_TRANSFORM,
  ADAPT_NO_GAIN,
  ADAPT_TOO_SHORT,
  ADAPT_NO_REGISTERS,
  ADAPT_NOT_LEGAL, // for the method that is forced
  ADAPT_TOO_LARGE,
};

struct adapt_loop_plan {
  uint8_t verdict;
  struct adapt_bounds bounds;
  struct adapt_pace pace;
  uint32_t least_trips; // under which the original is to run
  uint64_t cost;        // compares the plans for one loop
  struct adapt_kernel kernel;
};

// Fills in the paces of the original loop.
void adapt_time_original(const struct adapt_graph *graph,
                         struct adapt_loop_facts *facts);

void adapt_plan_in_order(const struct adapt_graph *graph,
                         struct adapt_loop_facts facts,
                         struct adapt_loop_plan *plan);

// An out-of-order core overlaps iterations by itself, and runs a loop at its
// bounds. So the order is kept, and only a graph with lower bounds can gain.
struct adapt_pace adapt_bound_pace(const struct adapt_graph *graph);

void adapt_plan_out_of_order(const struct adapt_graph *graph,
                             struct adapt_loop_facts facts,
                             struct adapt_loop_plan *plan);

#ifdef __cplusplus
}
#endif
#endif
