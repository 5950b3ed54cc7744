// Host or device for a target region, learned from timings by the trials of
// trial.h.
//
// Each band of sizes runs the version that is forecast to be faster. One entry
// on the wrong side can cost a hundred on the right one, so a trial that is
// expected to lose waits for credit: the usual share of the time, and a larger
// share of what the other version might have saved meanwhile.
#ifndef ADAPT_OFFLOAD_H
#define ADAPT_OFFLOAD_H

#include "cost-model/plan.h"

// A target's versions.
#define ADAPT_HOST ADAPT_SERIAL
#define ADAPT_DEVICE ADAPT_PARALLEL

// The unit of the times below, so that 32 bits hold two minutes.
#define ADAPT_OFFLOAD_TICK_NS 32

struct adapt_offload_band {
  // Scaled to the band's least size. Zero means not measured.
  uint32_t ticks[ADAPT_VERSIONS];
  uint32_t hope[ADAPT_VERSIONS]; // the least that each may yet take
  struct adapt_samples samples;
  uint64_t credit;
  bool cold[ADAPT_VERSIONS]; // its time is that of its only entry
  bool hearsay;   // the device's time has been scaled by another band's news
  uint8_t losses; // of consecutive trials
  uint8_t incumbent, reason;
  bool on_trial;
};

// Starts zeroed.
struct adapt_offload_site {
  struct adapt_offload_band band[ADAPT_BANDS];
  // Pooled, so that small entries can find out for large ones.
  uint64_t credit;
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
