// What each region and loop did, kept for ADAPT_REPORT. Records have memory of
// their own, of a fixed size, and copy their text, so they outlast a shared
// object that is unloaded, and go on counting if it is loaded again.
#ifndef ADAPT_RECORD_H
#define ADAPT_RECORD_H

#include "runtime/abi.h"
#include "runtime/journal.h"
#include "runtime/timeline.h"

// Entries of one version at one size. For a loop they are iterations, and the
// versions are plain and look-ahead.
struct adapt_tally {
  _Atomic uint64_t entries, ns;
  // What the coarse clock saw pass inside entries of unknown size. It shows the
  // rare long ones that the samples miss.
  _Atomic uint64_t tick_ns;
  // One entry in 2 to this power is timed, and stands for the others.
  _Atomic uint8_t thinning;
  _Atomic uint8_t reason;
};

struct adapt_tallies {
  struct adapt_tally of[ADAPT_BANDS][ADAPT_VERSIONS];
};

struct adapt_region_facts {
  enum adapt_class kind;
  adapt_effects effects;
  uint32_t team, fork_ns, iteration_work;
};

enum adapt_list {
  ADAPT_REGION_LIST,
  ADAPT_LOOP_LIST,
  ADAPT_TARGET_LIST,
  ADAPT_LISTS
};

#define ADAPT_SHARDS 127

struct adapt_record {
  // A region's first thread has `tallies` to itself, and needs no atomic
  // addition. The others spread over shards, which are made on first use.
  const void *owner;
  struct adapt_record *next, *next_in_chain;
  const void *_Atomic copy; // of the runtime that uses it; null once unloaded
  const char *file, *function, *obstacle;
  const char *cause; // of a target
  uint32_t line;
  _Atomic uint32_t most_threads; // real ones
  struct adapt_region_facts region;
  enum adapt_list list;
  bool complex;             // of a target
  _Atomic uint8_t distance; // the latest that a loop has chosen
  struct adapt_tallies tallies;
  struct adapt_tallies *_Atomic shard[ADAPT_SHARDS];
  struct adapt_timeline timeline;
  char text[];
};

// These need the journal open, and give `slot` a record unless another thread
// has. The first is safe in a signal handler.
void adapt_start_loop_record(struct adapt_record *_Atomic *slot,
                             const struct adapt_loop *loop,
                             enum adapt_policy policy);
void adapt_start_record(struct adapt_record *_Atomic *slot,
                        const struct adapt_region *region, const char *obstacle,
                        struct adapt_region_facts facts,
                        enum adapt_policy policy);
void adapt_start_target_record(struct adapt_record *_Atomic *slot,
                               const struct adapt_target *target,
                               enum adapt_policy policy);

// Leaves this copy's records to whichever next has the same regions and loops.
void adapt_release_records(void);

// For a child of fork().
void adapt_clear_records(void);

// Counts an entry of a region or a target. Returns its tally if it is to be
// timed.
struct adapt_tally *adapt_count_entry(struct adapt_record *record,
                                      uint64_t work, bool parallel,
                                      enum adapt_reason reason);

void adapt_add_time(struct adapt_record *record, struct adapt_tally *tally,
                    bool parallel, uint64_t ns);

void adapt_add_ticks(struct adapt_record *record, uint64_t work, bool parallel,
                     uint64_t ns);

// Spread evenly, but with no period that the program's could match.
static inline bool adapt_is_timed(const struct adapt_tally *tally,
                                  uint64_t entry) {
  return (uint32_t)entry * 2654435761U <= UINT32_MAX >>
         adapt_peek(&tally->thinning);
}

static inline struct adapt_tallies *_Atomic *
adapt_shard_of(struct adapt_record *record, const void *thread) {
  return &record->shard[(uint32_t)((uintptr_t)thread >> 12) % ADAPT_SHARDS];
}

// Counts a serial entry, unless there is more to do about it than that.
static inline bool adapt_count_quietly(struct adapt_record *record,
                                       uint64_t work) {
  const void *thread = __builtin_thread_pointer();
  bool owns = record->owner == thread;
  struct adapt_tallies *tallies =
      owns ? &record->tallies : adapt_peek(adapt_shard_of(record, thread));
  if (!tallies)
    return false;
  struct adapt_tally *tally = &tallies->of[adapt_band_of(work)][ADAPT_SERIAL];
  uint64_t before = adapt_peek(&tally->entries);
  if (adapt_is_timed(tally, before))
    return false;
  if (owns)
    adapt_poke(&tally->entries, before + 1);
  else
    atomic_fetch_add_explicit(&tally->entries, 1, memory_order_relaxed);
  return true;
}

static inline void adapt_note_threads(struct adapt_record *record,
                                      uint32_t threads) {
  if (threads > adapt_peek(&record->most_threads))
    adapt_poke(&record->most_threads, threads);
}

// For a loop whose entry has `total` iterations. Every chunk is timed.
void adapt_count_chunk(struct adapt_record *record, uint64_t total,
                       uint32_t iterations, uint8_t distance,
                       enum adapt_reason reason);
void adapt_add_chunk_time(struct adapt_record *record, uint64_t total,
                          uint32_t iterations, uint8_t distance, uint64_t ns,
                          uint64_t now);

#endif
