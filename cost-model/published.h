// The policies of Jaejin Lee's "Adaptive Execution Techniques for Parallel
// Programs". Each is a choice of up to three stages: the static model,
// the run-time model, and timing. docs/policies.md has the rules.
#ifndef ADAPT_PUBLISHED_H
#define ADAPT_PUBLISHED_H

#include "cost-model/plan.h"

// A set of these is a policy.
enum adapt_stage {
  ADAPT_STATIC_MODEL = 1,
  ADAPT_RUN_TIME_MODEL = 2,
  ADAPT_FIRST_TWO = 4,
  ADAPT_MOST_RECENT = 8,
};

struct adapt_published_site {
  uint32_t ns[ADAPT_VERSIONS]; // the latest; 0 if there is none
  uint8_t version, reason;     // ADAPT_UNDECIDED until it is settled for good
  bool counted;
};

// Whether the static model takes the entry out of the other stages' hands.
bool adapt_is_filtered(unsigned stages, struct adapt_entry_facts facts);

struct adapt_plan adapt_published_plan(unsigned stages,
                                       const struct adapt_published_site *site,
                                       struct adapt_entry_facts facts);

// For an entry that was not filtered.
void adapt_published_learn(unsigned stages, struct adapt_published_site *site,
                           struct adapt_lesson lesson);

#endif
