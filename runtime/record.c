#include "runtime/record.h"

#include "runtime/clock.h"
#include "runtime/libc.h"
#include "runtime/process.h"
#include "runtime/report.h"

#include <limits.h>

// One for the process, shared by every copy of the runtime in it.
struct journal {
  struct adapt_record *_Atomic first;
  _Atomic int users;
  _Atomic enum adapt_policy policy;
  bool in_child;
  char directory[PATH_MAX], destination[];
};

static struct journal *journal;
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
  for (struct adapt_record *record = journal->first; record;
       record = record->next)
    for (int band = 0; band < ADAPT_BANDS; band++)
      for (int version = 0; version < ADAPT_VERSIONS; version++) {
        struct adapt_tally *tally = &record->tally[band][version];
        adapt_poke(&tally->entries, 0);
        adapt_poke(&tally->ns, 0);
        adapt_poke(&tally->skip_mask, 0);
      }
}

static void join_journal(void) {
  const char *destination = adapt_variable("ADAPT_REPORT");
  if (!destination)
    return;
  journal = adapt_find_shared(ADAPT_SHARED_JOURNAL);
  if (!journal) {
    journal = calloc(1, sizeof *journal + strlen(destination) + 1);
    if (!journal)
      return;
    strcpy(journal->destination, destination);
    // The program may have changed directory by the time it exits.
    if (!getcwd(journal->directory, sizeof journal->directory))
      journal->directory[0] = '.';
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
    adapt_write_report(journal->first, journal->policy, journal->directory,
                       journal->destination, journal->in_child);
}

// Not from the heap, which a signal handler may have interrupted.
static struct adapt_record *new_record(const char *file, uint32_t line,
                                       const char *function,
                                       const char *obstacle) {
  if (!journal)
    return NULL;
  size_t size = sizeof(struct adapt_record) + strlen(file) + strlen(function) +
                strlen(obstacle) + 3;
  int saved = adapt_save_errno();
  struct adapt_record *record = mmap(NULL, size, PROT_READ | PROT_WRITE,
                                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  adapt_restore_errno(saved);
  if (record == MAP_FAILED)
    return NULL;
  char *end = record->text;
  record->file = append(&end, file);
  record->function = append(&end, function);
  record->obstacle = append(&end, obstacle);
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

bool adapt_start_record(struct adapt_record *_Atomic *slot,
                        const struct adapt_region *region,
                        enum adapt_class kind, const char *obstacle,
                        enum adapt_policy policy) {
  if (!adapt_open_journal())
    return false;
  struct adapt_record *record =
      new_record(region->file, region->line, region->function, obstacle);
  if (!record)
    return false;
  record->kind = kind;
  journal->policy = policy;
  enter(slot, record);
  return true;
}

void adapt_start_loop_record(struct adapt_record *_Atomic *slot,
                             const struct adapt_loop *loop,
                             enum adapt_policy policy) {
  struct adapt_record *record =
      new_record(loop->file, loop->line, loop->function, "");
  if (!record)
    return;
  record->is_loop = true;
  // Regions may have another default, and theirs is the one to report.
  if (!journal->first)
    journal->policy = policy;
  enter(slot, record);
}

static uint64_t without_clock(uint64_t ns) {
  return ns > clock_ns ? ns - clock_ns : 1;
}

void adapt_add_chunk_time(struct adapt_tally *tally, uint64_t ns) {
  atomic_fetch_add_explicit(&tally->ns, without_clock(ns),
                            memory_order_relaxed);
}

void adapt_add_time(struct adapt_tally *tally, uint64_t ns) {
  enum { SHORT_NS = 5000, SKIP_MASK = 63 };
  ns = without_clock(ns);
  atomic_fetch_add_explicit(&tally->ns,
                            ns * (adapt_peek(&tally->skip_mask) + 1U),
                            memory_order_relaxed);
  // The mask changes only where a group of entries ends.
  if ((adapt_peek(&tally->entries) & SKIP_MASK) == 1 &&
      adapt_peek(&tally->entries) > 1)
    adapt_poke(&tally->skip_mask, ns < SHORT_NS ? SKIP_MASK : 0);
}
