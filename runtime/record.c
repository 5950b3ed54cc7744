#include "runtime/record.h"

#include "runtime/clock.h"
#include "runtime/libc.h"
#include "runtime/process.h"
#include "runtime/report.h"

#include <limits.h>

static struct adapt_journal *journal;
static uint64_t clock_ns; // what timing adds to the time

static const char *append(char **end, const char *text) {
  char *copy = *end;
  *end = stpcpy(copy, text) + 1;
  return copy;
}

static void forget_parent(void) {
  if (!journal)
    return;
  journal->in_child = true;
  journal->opened = adapt_wall_time();
  for (struct adapt_record *record = journal->first; record;
       record = record->next) {
    adapt_poke(&record->most_threads, 0);
    // A call to memset would be one more thing to ask of libc.
    volatile char *end = record->text;
    for (volatile char *at = (char *)&record->tallies; at < end; at++)
      if (*at)
        *at = 0;
  }
}

static void join_journal(void) {
  const char *destination = adapt_variable("ADAPT_REPORT");
  if (!destination)
    return;
  journal = adapt_find_shared(ADAPT_SHARED_JOURNAL);
  if (!journal) {
    journal = calloc(1, sizeof *journal + strlen(destination) + 1 + PATH_MAX);
    if (!journal)
      return;
    char *directory = stpcpy(journal->destination, destination) + 1;
    journal->directory = getcwd(directory, PATH_MAX) ? directory : ".";
    journal->opened = adapt_wall_time();
  }
  journal->users++;
  adapt_share(ADAPT_SHARED_JOURNAL, journal);
  adapt_call_in_child(forget_parent);
  clock_ns = UINT64_MAX;
  for (int i = 0; i < 8; i++) {
    uint64_t start = adapt_wall_time();
    uint64_t ns = adapt_wall_time() - start;
    clock_ns = ns < clock_ns ? ns : clock_ns;
  }
}

bool adapt_open_journal(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (!adapt_has_libc())
    return false;
  pthread_once(&once, join_journal);
  return journal;
}

// An earlier constructor may have entered a region and opened it already.
__attribute__((constructor(101))) static void open_at_start(void) {
  adapt_open_journal();
}

// The records are not freed: other threads may still be running regions.
__attribute__((destructor(101))) static void close_journal(void) {
  if (journal && --journal->users == 0)
    adapt_write_report(journal);
}

void adapt_note_counter(const char *name) {
  if (adapt_open_journal())
    strcpy(journal->counter, name);
}

// Not from the heap, which a signal handler may have interrupted.
static void *allocate(size_t size) {
  int saved = adapt_save_errno();
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  adapt_restore_errno(saved);
  return memory == MAP_FAILED ? NULL : memory;
}

static struct adapt_record *new_record(const char *file, uint32_t line,
                                       const char *function,
                                       const char *obstacle,
                                       const char *cause) {
  if (!journal)
    return NULL;
  struct adapt_record *record =
      allocate(sizeof *record + strlen(file) + strlen(function) +
               strlen(obstacle) + strlen(cause) + 4);
  if (!record)
    return NULL;
  char *end = record->text;
  record->file = append(&end, file);
  record->function = append(&end, function);
  record->obstacle = append(&end, obstacle);
  record->cause = append(&end, cause);
  record->line = line;
  return record;
}

// A record that loses the race for its slot stays empty, and is not reported.
static void enter(struct adapt_record *_Atomic *slot,
                  struct adapt_record *record) {
  record->next = journal->first;
  while (!atomic_compare_exchange_weak(&journal->first, &record->next, record))
    continue;
  struct adapt_record *none = NULL;
  atomic_compare_exchange_strong(slot, &none, record);
}

void adapt_start_record(struct adapt_record *_Atomic *slot,
                        const struct adapt_region *region, const char *obstacle,
                        struct adapt_region_facts facts,
                        enum adapt_policy policy) {
  struct adapt_record *record =
      new_record(region->file, region->line, region->function, obstacle, "");
  if (!record)
    return;
  record->owner = __builtin_thread_pointer();
  record->region = facts;
  journal->policy = policy;
  enter(slot, record);
}

void adapt_start_target_record(struct adapt_record *_Atomic *slot,
                               const struct adapt_target *target,
                               enum adapt_policy policy) {
  struct adapt_record *record =
      new_record(target->file, target->line, target->function,
                 target->obstacle ? target->obstacle : "",
                 target->cause ? target->cause : "");
  if (!record)
    return;
  record->owner = __builtin_thread_pointer();
  record->list = ADAPT_TARGET_LIST;
  record->complex = target->complex;
  record->region.iteration_work = target->iteration_work;
  journal->policy = policy;
  enter(slot, record);
}

void adapt_start_loop_record(struct adapt_record *_Atomic *slot,
                             const struct adapt_loop *loop,
                             enum adapt_policy policy) {
  struct adapt_record *record =
      new_record(loop->file, loop->line, loop->function, "", "");
  if (!record)
    return;
  record->list = ADAPT_LOOP_LIST;
  // Regions may have another default, and theirs is the one to report.
  if (!journal->first)
    journal->policy = policy;
  enter(slot, record);
}

static struct adapt_tallies *tallies_of_thread(struct adapt_record *record) {
  const void *thread = __builtin_thread_pointer();
  if (record->owner == thread)
    return &record->tallies;
  struct adapt_tallies *_Atomic *shard = adapt_shard_of(record, thread);
  struct adapt_tallies *none = NULL;
  if (!adapt_peek(shard))
    atomic_compare_exchange_strong(shard, &none, allocate(sizeof *none));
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
  return adapt_is_timed(tally, before) ? tally : NULL;
}

static uint64_t without_clock(uint64_t ns) {
  return ns > clock_ns ? ns - clock_ns : 1;
}

// The wall clock may be set back.
uint64_t adapt_journal_age(const struct adapt_journal *of, uint64_t now) {
  return now - adapt_least(now, of->opened);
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
                      adapt_journal_age(journal, adapt_wall_time()), parallel,
                      weight);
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
  adapt_mark_timeline(&record->timeline, adapt_journal_age(journal, now),
                      distance, iterations);
}
