// Runs a kernel on an in-order core, one operation at a time. The rules are
// those of llvm-mca's in-order pipeline.
#ifndef ADAPT_LOOP_ISSUE_H
#define ADAPT_LOOP_ISSUE_H

#include "cost-model/loop/kernel.h"

// More than the iterations that a dependence can reach back.
#define ADAPT_HISTORY 64
#define ADAPT_BLOCKED INT32_MAX

struct adapt_issue {
  const struct adapt_graph *graph;
  const struct adapt_kernel *kernel;
  bool ordered_writes;
  int32_t cycle, slots_used, last_write;
  int32_t free_at[ADAPT_UNITS][ADAPT_UNIT_COUNT]; // earliest first
  // Of each operation: its next iteration, and its first one after this pass.
  // For a control, these count passes.
  int16_t next[ADAPT_MOST_OPS], end[ADAPT_MOST_OPS];
  int32_t issued_at[ADAPT_HISTORY][ADAPT_MOST_OPS];
};

// The state after the prologue, whose results have all arrived.
void adapt_start_issue(struct adapt_issue *core,
                       const struct adapt_graph *graph,
                       const struct adapt_kernel *kernel, bool ordered_writes);

void adapt_start_pass(struct adapt_issue *core);

// When the operation's next iteration has its operands; ADAPT_BLOCKED if one
// has not been issued, or if the pass needs no more of it.
int32_t adapt_operands_ready(const struct adapt_issue *core, unsigned op);

// The first cycle from `ready` on in which the core could issue it.
static inline int32_t adapt_issue_cycle(const struct adapt_issue *core,
                                        unsigned index, int32_t ready) {
  const struct adapt_op *op = &core->graph->op[index];
  int width = core->graph->core.width;
  bool fits = !core->slots_used ||
              (!op->begins_cycle &&
               (core->slots_used + op->slots <= width || op->slots > width));
  int32_t cycle = core->cycle + !fits > ready ? core->cycle + !fits : ready;
  for (unsigned i = 0; i < op->uses; i++)
    if (core->free_at[op->use[i].unit][0] > cycle)
      cycle = core->free_at[op->use[i].unit][0];
  if (!op->writes_freely && core->last_write - op->first_write > cycle)
    cycle = core->last_write - op->first_write;
  return cycle;
}

void adapt_issue(struct adapt_issue *core, unsigned index, int32_t cycle);

void adapt_issue_next(struct adapt_issue *core, unsigned op);

// Runs the kernel's steps, and returns the time in ADAPT_CYCLE.
uint32_t adapt_run_pass(struct adapt_issue *core);

// The time of a pass once the kernel has settled, in ADAPT_CYCLE.
uint32_t adapt_time_pass(const struct adapt_graph *graph,
                         const struct adapt_kernel *kernel,
                         bool ordered_writes);

#endif
