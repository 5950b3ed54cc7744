// Which version ran when, summed over processes.
#ifndef ADAPT_REPORT_TIMELINE_H
#define ADAPT_REPORT_TIMELINE_H

#include "runtime/timeline.h"

enum { ADAPT_WHOLE_SHARE = 9 };

// One process's. A step holds 0 for no entry, else 1 + its digit.
struct adapt_steps {
  uint8_t step[ADAPT_STEPS];
};

struct adapt_merged_timeline {
  unsigned log_step; // a step lasts 2 to this power of nanoseconds
  uint32_t samples[ADAPT_STEPS], digits[ADAPT_STEPS];
};

// False unless the text is as the report's format says.
bool adapt_parse_steps(const char *text, struct adapt_steps *steps);

void adapt_add_steps(struct adapt_merged_timeline *timeline,
                     const struct adapt_steps *steps, unsigned log_step);

// Lengthens the steps to at least this.
void adapt_coarsen(struct adapt_merged_timeline *timeline, unsigned log_step);

#endif
