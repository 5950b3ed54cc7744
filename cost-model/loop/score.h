// What a kernel is worth against the original loop.
#ifndef ADAPT_LOOP_SCORE_H
#define ADAPT_LOOP_SCORE_H

#include "cost-model/loop/choice.h"
#include "cost-model/loop/pressure.h"

struct adapt_contest {
  const struct adapt_graph *graph;
  struct adapt_loop_facts facts;
  struct adapt_loop_plan *best; // with its bounds set
};

// `floor` covers the recurrences that are too long to show in a few passes, and
// `extra` is added to each pass.
struct adapt_pace adapt_pace_of(const struct adapt_graph *graph,
                                const struct adapt_kernel *kernel,
                                uint32_t floor, uint32_t extra);

// Whether no order of the kernel's steps could beat the best plan.
bool adapt_cannot_win(const struct adapt_contest *contest,
                      const struct adapt_kernel *kernel);

// Keeps the kernel if it is the best so far, and returns its cost. `rough` is a
// first estimate of a pass, which spares most kernels the full one.
uint64_t adapt_offer(struct adapt_contest *contest,
                     const struct adapt_kernel *kernel,
                     const struct adapt_pressure *pressure, uint32_t rough);

// Gives a plan that has a kernel and a pace its verdict and least trip count.
// It has to gain `percent`.
void adapt_judge(const struct adapt_contest *contest,
                 const struct adapt_pressure *pressure, unsigned percent);

#endif
