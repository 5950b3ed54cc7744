// What the runtime may do with a region, settled at its first entry.
#ifndef ADAPT_REGION_H
#define ADAPT_REGION_H

#include "runtime/abi.h"
#include "runtime/settings.h"
#include "runtime/site.h"
#include "runtime/stack.h"

enum adapt_way {
  ADAPT_UNPREPARED,
  ADAPT_BY_CLONE,   // the serial clone or a logical team of one, or any team
  ADAPT_BY_TEAM,    // a team of libomp's, of any size
  ADAPT_BY_FOLDING, // the whole logical team, on any number of threads
  ADAPT_IF_DYNAMIC, // by team while OMP_DYNAMIC is true, else as stock
  ADAPT_AS_STOCK,
};

// Does its work once.
void adapt_start_regions(void);

// Valid after that, which preparing a region includes.
extern struct adapt_settings adapt_settings;
extern struct adapt_learner adapt_learner;

// `threads` is the first entry's, as for __adapt_run().
enum adapt_way adapt_prepare_region(const struct adapt_region *region,
                                    int32_t threads);

// Lets entries under this much work run the serial clone without a decision.
void adapt_run_plainly_below(const struct adapt_region *region, uint64_t work);

static inline struct adapt_entry_facts
adapt_facts_of(const struct adapt_region *region, uint64_t work,
               uint32_t cores) {
  return (struct adapt_entry_facts){.work = work,
                                    .cores = cores,
                                    .bounded = region->bounded,
                                    .flat = region->flat,
                                    .calibration = region->calibration};
}

static inline bool adapt_region_has(const struct adapt_region *region,
                                    enum adapt_effect effect) {
  return adapt_peek(&region->site->effects) & ADAPT_BIT(effect);
}

// Whether iterations that fit a worker's stack might overflow the caller's.
static inline bool adapt_needs_worker_stack(const struct adapt_region *region) {
  return adapt_region_has(region, ADAPT_DEEP_STACK) &&
         !adapt_has_workers_room();
}

#endif
