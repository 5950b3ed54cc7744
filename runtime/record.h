// What each region did, kept for ADAPT_REPORT. Records live on the heap and
// copy their text, so they outlast a shared object that is unloaded.
#ifndef ADAPT_RECORD_H
#define ADAPT_RECORD_H

#include "runtime/abi.h"
#include "runtime/settings.h"
#include "runtime/site.h"

// Entries of one version at one size.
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
  struct adapt_tally tally[ADAPT_BANDS][ADAPT_VERSIONS];
  char text[];
};

// Gives `slot` a record unless another thread has. False if not reporting.
bool adapt_start_record(struct adapt_record *_Atomic *slot,
                        const struct adapt_region *region,
                        enum adapt_class kind, const char *obstacle,
                        enum adapt_policy policy);

// Returns the tally if this entry is to be timed.
static inline struct adapt_tally *adapt_count_entry(struct adapt_record *record,
                                                    uint64_t work,
                                                    uint32_t threads,
                                                    enum adapt_reason reason) {
  struct adapt_tally *tally = &record->tally[adapt_band_of(work)][threads > 1];
  if (threads > adapt_peek(&record->most_threads))
    adapt_poke(&record->most_threads, threads);
  uint64_t before =
      atomic_fetch_add_explicit(&tally->entries, 1, memory_order_relaxed);
  if (reason != ADAPT_ON_TRIAL || !before)
    adapt_poke(&tally->reason, reason);
  return before & adapt_peek(&tally->skip_mask) ? NULL : tally;
}

void adapt_add_time(struct adapt_tally *tally, uint64_t ns);

#endif
