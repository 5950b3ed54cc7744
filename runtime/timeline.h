// Which version ran when, in memory that does not grow: once the run outlasts
// the steps, neighbours merge and each step is twice as long.
#ifndef ADAPT_TIMELINE_H
#define ADAPT_TIMELINE_H

#include "cost-model/plan.h"

#define ADAPT_STEPS 64

// Starts zeroed. Racing threads may lose or misplace a count.
struct adapt_timeline {
  _Atomic uint8_t doublings;
  _Atomic uint64_t entries[ADAPT_STEPS][ADAPT_VERSIONS];
};

// The length of a step for a run this long, as a power of two.
unsigned adapt_step_shift(uint64_t elapsed_ns);

void adapt_mark_timeline(struct adapt_timeline *timeline, uint64_t elapsed_ns,
                         bool second, uint64_t entries);

// One character for each step, as docs/report.md says, and a NUL.
void adapt_spell_timeline(const struct adapt_timeline *timeline,
                          uint64_t elapsed_ns, char text[ADAPT_STEPS + 1]);

#endif
