// What each region and loop did, kept for ADAPT_REPORT. Records have memory of
// their own and copy their text, so they outlast a shared object that is
// unloaded.
#ifndef ADAPT_RECORD_H
#define ADAPT_RECORD_H

#include "cost-model/site.h"
#include "runtime/abi.h"
#include "runtime/policy.h"
#include "runtime/relaxed.h"

#include <stddef.h>

// Entries of one version at one size. For a loop they are iterations, and the
// versions are plain and look-ahead.
struct adapt_tally {
  _Atomic uint64_t entries, ns;
  // Short entries are timed one in 64, and each time counts 64-fold.
  _Atomic uint8_t skip_mask;
  _Atomic uint8_t reason;
};

struct adapt_record {
  struct adapt_record *next;
  const char *file, *function, *obstacle;
  uint32_t line;
  _Atomic uint32_t most_threads; // real ones
  enum adapt_class kind;
  bool is_loop;
  _Atomic uint8_t distance; // the latest that a loop has chosen
  struct adapt_tally tally[ADAPT_BANDS][ADAPT_VERSIONS];
  char text[];
};

// Joins the process's report, once. False if there is to be none.
bool adapt_open_journal(void);

// These give `slot` a record unless another thread has.
// This one needs the journal open, and is safe in a signal handler.
void adapt_start_loop_record(struct adapt_record *_Atomic *slot,
                             const struct adapt_loop *loop,
                             enum adapt_policy policy);
// False if not reporting.
bool adapt_start_record(struct adapt_record *_Atomic *slot,
                        const struct adapt_region *region,
                        enum adapt_class kind, const char *obstacle,
                        enum adapt_policy policy);

static inline struct adapt_tally *adapt_tally_of(struct adapt_record *record,
                                                 uint64_t size, bool second) {
  return &record->tally[adapt_band_of(size)][second];
}

// Returns the count before.
static inline uint64_t adapt_add_entries(struct adapt_tally *tally,
                                         uint64_t entries,
                                         enum adapt_reason reason) {
  uint64_t before =
      atomic_fetch_add_explicit(&tally->entries, entries, memory_order_relaxed);
  if (reason != ADAPT_ON_TRIAL || !before)
    adapt_poke(&tally->reason, reason);
  return before;
}

static inline void adapt_count_chunk(struct adapt_record *record,
                                     uint64_t total, uint32_t iterations,
                                     uint8_t distance,
                                     enum adapt_reason reason) {
  adapt_add_entries(adapt_tally_of(record, total, distance), iterations,
                    reason);
  if (distance && reason != ADAPT_ON_TRIAL)
    adapt_poke(&record->distance, distance);
}

// Returns the tally if this entry is to be timed.
static inline struct adapt_tally *adapt_count_entry(struct adapt_record *record,
                                                    uint64_t work,
                                                    bool parallel,
                                                    enum adapt_reason reason) {
  struct adapt_tally *tally = adapt_tally_of(record, work, parallel);
  uint64_t before = adapt_add_entries(tally, 1, reason);
  return before & adapt_peek(&tally->skip_mask) ? NULL : tally;
}

static inline void adapt_note_threads(struct adapt_record *record,
                                      uint32_t threads) {
  if (threads > adapt_peek(&record->most_threads))
    adapt_poke(&record->most_threads, threads);
}

void adapt_add_time(struct adapt_tally *tally, uint64_t ns);

// Every chunk of a loop is timed.
void adapt_add_chunk_time(struct adapt_tally *tally, uint64_t ns);

#endif
