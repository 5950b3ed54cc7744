#include "runtime/record.h"

#include "runtime/clock.h"
#include "runtime/libc.h"

// What a record says of its region or loop.
struct subject {
  enum adapt_list list;
  const char *file, *function, *obstacle, *cause;
  uint32_t line;
  struct adapt_region_facts facts;
  bool complex;
};

// Its address stands for this copy of the runtime.
static char this_copy;

void adapt_release_records(void) {
  for (struct adapt_record *at = adapt_journal->first; at; at = at->next)
    if (at->copy == &this_copy)
      at->copy = nullptr;
}

void adapt_clear_records(void) {
  for (struct adapt_record *record = adapt_journal->first; record;
       record = record->next) {
    adapt_poke(&record->most_threads, 0);
    // A call to memset would be one more thing to ask of libc.
    volatile char *end = record->text;
    for (volatile char *at = (char *)&record->tallies; at < end; at++)
      if (*at)
        *at = 0;
  }
}

static struct adapt_record *_Atomic *chain_of(const struct subject *subject) {
  uint32_t hash = subject->line;
  for (const char *at = subject->function; *at; at++)
    hash = 31 * hash + (unsigned char)*at;
  return &adapt_journal->chain[hash % ADAPT_CHAINS];
}

static bool is_about(const struct adapt_record *record,
                     const struct subject *subject) {
  return record->list == subject->list && record->line == subject->line &&
         record->region.kind == subject->facts.kind &&
         !strcmp(record->function, subject->function) &&
         !strcmp(record->file, subject->file) &&
         !strcmp(record->obstacle, subject->obstacle);
}

static struct adapt_record *released_record(const struct subject *subject) {
  for (struct adapt_record *at = *chain_of(subject); at;
       at = at->next_in_chain) {
    const void *none = nullptr;
    if (!at->copy && is_about(at, subject) &&
        atomic_compare_exchange_strong(&at->copy, &none, &this_copy))
      return at;
  }
  return nullptr;
}

static const char *append(char **end, const char *text) {
  char *copy = *end;
  *end = stpcpy(copy, text) + 1;
  return copy;
}

static void push(struct adapt_record *_Atomic *first,
                 struct adapt_record *record, struct adapt_record **next) {
  *next = *first;
  while (!atomic_compare_exchange_weak(first, next, record))
    continue;
}

static struct adapt_record *new_record(const struct subject *subject) {
  struct adapt_record *record = adapt_map_memory(
      sizeof *record + strlen(subject->file) + strlen(subject->function) +
      strlen(subject->obstacle) + strlen(subject->cause) + 4);
  if (!record)
    return nullptr;
  char *end = record->text;
  record->file = append(&end, subject->file);
  record->function = append(&end, subject->function);
  record->obstacle = append(&end, subject->obstacle);
  record->cause = append(&end, subject->cause);
  record->line = subject->line;
  record->list = subject->list;
  record->region = subject->facts;
  record->complex = subject->complex;
  record->copy = &this_copy;
  record->owner = __builtin_thread_pointer();
  push(&adapt_journal->first, record, &record->next);
  push(chain_of(subject), record, &record->next_in_chain);
  return record;
}

// A record that loses the race for its slot stays empty, and is not reported.
static void start(struct adapt_record *_Atomic *slot,
                  const struct subject *subject, enum adapt_policy policy) {
  if (!adapt_journal)
    return;
  // Regions may have another default, and theirs is the one to report.
  if (subject->list != ADAPT_LOOP_LIST || !adapt_journal->first)
    adapt_journal->policy = policy;
  struct adapt_record *record = released_record(subject), *none = nullptr;
  atomic_compare_exchange_strong(slot, &none,
                                 record ? record : new_record(subject));
}

void adapt_start_record(struct adapt_record *_Atomic *slot,
                        const struct adapt_region *region, const char *obstacle,
                        struct adapt_region_facts facts,
                        enum adapt_policy policy) {
  start(slot,
        &(struct subject){ADAPT_REGION_LIST, region->file, region->function,
                          obstacle, "", region->line, facts, false},
        policy);
}

void adapt_start_target_record(struct adapt_record *_Atomic *slot,
                               const struct adapt_target *target,
                               enum adapt_policy policy) {
  struct adapt_region_facts facts = {.iteration_work = target->iteration_work};
  start(slot,
        &(struct subject){ADAPT_TARGET_LIST, target->file, target->function,
                          target->obstacle ? target->obstacle : "",
                          target->cause ? target->cause : "", target->line,
                          facts, target->complex},
        policy);
}

void adapt_start_loop_record(struct adapt_record *_Atomic *slot,
                             const struct adapt_loop *loop,
                             enum adapt_policy policy) {
  struct adapt_region_facts none = {0};
  start(slot,
        &(struct subject){ADAPT_LOOP_LIST, loop->file, loop->function, "", "",
                          loop->line, none, false},
        policy);
}

static struct adapt_tallies *tallies_of_thread(struct adapt_record *record) {
  const void *thread = __builtin_thread_pointer();
  if (record->owner == thread)
    return &record->tallies;
  struct adapt_tallies *_Atomic *shard = adapt_shard_of(record, thread);
  struct adapt_tallies *none = nullptr;
  if (!adapt_peek(shard))
    atomic_compare_exchange_strong(shard, &none,
                                   adapt_map_memory(sizeof *none));
  return adapt_peek(shard) ? adapt_peek(shard) : &record->tallies;
}

// Returns the count before.
static uint64_t add_entries(struct adapt_tally *tally, uint64_t entries,
                            enum adapt_reason reason, bool alone) {
  uint64_t before = adapt_peek(&tally->entries);
  if (alone)
    adapt_poke(&tally->entries, before + entries);
  else
    atomic_fetch_add_explicit(&tally->entries, entries, memory_order_relaxed);
  if (reason != ADAPT_ON_TRIAL || !before)
    adapt_poke(&tally->reason, reason);
  return before;
}

struct adapt_tally *adapt_count_entry(struct adapt_record *record,
                                      uint64_t work, bool parallel,
                                      enum adapt_reason reason) {
  struct adapt_tallies *tallies = tallies_of_thread(record);
  struct adapt_tally *tally = &tallies->of[adapt_band_of(work)][parallel];
  uint64_t before = add_entries(tally, 1, reason, tallies == &record->tallies);
  return adapt_is_timed(tally, before) ? tally : nullptr;
}

static uint64_t without_clock(uint64_t ns) {
  return ns > adapt_clock_ns ? ns - adapt_clock_ns : 1;
}

void adapt_add_time(struct adapt_record *record, struct adapt_tally *tally,
                    bool parallel, uint64_t ns) {
  enum {
    ALL_TIMED = 64,
    MOST_THINNING = 8,
    USUAL_NS = 4000,
    LONG_NS = 1000000
  };
  uint64_t weight = (uint64_t)1 << adapt_peek(&tally->thinning);
  // A sample far above the mean stands for little more than itself.
  uint64_t mean =
      adapt_peek(&tally->ns) / adapt_most(adapt_peek(&tally->entries), 1);
  ns = without_clock(ns);
  atomic_fetch_add_explicit(
      &tally->ns,
      ns + adapt_least(ns, adapt_most(16 * mean, USUAL_NS)) * (weight - 1),
      memory_order_relaxed);
  adapt_mark_timeline(&record->timeline,
                      adapt_journal_age(adapt_journal, adapt_wall_time()),
                      parallel, weight);
  uint8_t thinning = 0;
  while (thinning < MOST_THINNING && ns << thinning < LONG_NS &&
         adapt_peek(&tally->entries) >> thinning >= ALL_TIMED)
    thinning++;
  adapt_poke(&tally->thinning, thinning);
}

void adapt_add_ticks(struct adapt_record *record, uint64_t work, bool parallel,
                     uint64_t ns) {
  atomic_fetch_add_explicit(
      &tallies_of_thread(record)->of[adapt_band_of(work)][parallel].tick_ns, ns,
      memory_order_relaxed);
}

void adapt_count_chunk(struct adapt_record *record, uint64_t total,
                       uint32_t iterations, uint8_t distance,
                       enum adapt_reason reason) {
  add_entries(&record->tallies.of[adapt_band_of(total)][distance != 0],
              iterations, reason, false);
  if (distance && reason != ADAPT_ON_TRIAL)
    adapt_poke(&record->distance, distance);
}

void adapt_add_chunk_time(struct adapt_record *record, uint64_t total,
                          uint32_t iterations, uint8_t distance, uint64_t ns,
                          uint64_t now) {
  atomic_fetch_add_explicit(
      &record->tallies.of[adapt_band_of(total)][distance != 0].ns,
      without_clock(ns), memory_order_relaxed);
  adapt_mark_timeline(&record->timeline, adapt_journal_age(adapt_journal, now),
                      distance, iterations);
}
