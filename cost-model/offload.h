// Host or device for a target region, learned from timings by the trials of
// trial.h.
#ifndef ADAPT_OFFLOAD_H
#define ADAPT_OFFLOAD_H

#include "cost-model/plan.h"

// A target's versions.
#define ADAPT_HOST ADAPT_SERIAL
#define ADAPT_DEVICE ADAPT_PARALLEL

// Starts zeroed.
struct adapt_offload_site {
  uint32_t ns[ADAPT_BANDS][ADAPT_VERSIONS];
};

unsigned adapt_offload_band(struct adapt_entry_facts facts);

// For an entry that cannot be timed: whether the host is done before a launch
// would be.
bool adapt_is_under_a_launch(struct adapt_entry_facts facts);

struct adapt_plan adapt_offload_plan(struct adapt_offload_site *site,
                                     struct adapt_entry_facts facts);

struct adapt_plan adapt_offload_learn(struct adapt_offload_site *site,
                                      struct adapt_entry_facts facts,
                                      struct adapt_lesson lesson);

#endif
