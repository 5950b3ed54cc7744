// Carries out one entry of a region on a given number of real threads.
#ifndef ADAPT_ENTRY_H
#define ADAPT_ENTRY_H

#include "runtime/cores.h"
#include "runtime/region.h"
#include "runtime/team.h"

struct adapt_entry {
  const struct adapt_region *region;
  void **args;
  uint64_t work;
  int32_t threads, proc_bind; // as for __adapt_run()
  enum adapt_way way;
  struct adapt_request request; // all zero until adapt_request_of() has asked
};

static inline struct adapt_request adapt_request_of(struct adapt_entry *entry) {
  if (!entry->request.threads)
    entry->request = adapt_requested_team(entry->threads);
  return entry->request;
}

// That the program's team could use. `fresh` is as for adapt_usable_cores().
static inline uint32_t adapt_cores_for(struct adapt_entry *entry, bool fresh) {
  return (uint32_t)adapt_least(adapt_request_of(entry).threads,
                               adapt_usable_cores(fresh));
}

// Under `auto`.
static inline struct adapt_lane *
adapt_lane_of(const struct adapt_entry *entry) {
  return &entry->region->site->lane[adapt_band_of(entry->work)];
}

// Whether the entry's logical team is known, and can run on fewer threads.
bool adapt_can_fold(struct adapt_entry *entry);

void adapt_run_serially(struct adapt_entry *entry);

struct adapt_team_plan {
  uint32_t real; // with no fewer than the program asks for, this is stock
  bool long_entry, sleeps;
  // To adapt while it runs: by regrouping, with up to `real` threads, or
  // failing that as a fixed team does.
  bool supervised;
  struct adapt_count *count; // of the primary thread's work, or null
};

// `real` is at least 2. Returns the most real threads that the entry had.
uint32_t adapt_run_in_parallel(struct adapt_entry *entry,
                               struct adapt_team_plan plan);

// For a region that keeps its real team.
void adapt_run_fixed(struct adapt_entry *entry);

#endif
