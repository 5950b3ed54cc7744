#include "runtime/record.h"

#include "runtime/clock.h"
#include "runtime/process.h"
#include "runtime/report.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

static void forget_parent(void) {
  if (!journal)
    return;
  journal->in_child = true;
  for (struct adapt_record *record = journal->first; record;
       record = record->next)
    memset(record->tally, 0, sizeof record->tally);
}

static void join_journal(void) {
  const char *destination = adapt_variable("ADAPT_REPORT");
  if (!destination)
    return;
  journal = adapt_find_shared();
  if (!journal) {
    size_t size = strlen(destination) + 1;
    journal = calloc(1, sizeof *journal + size);
    if (!journal)
      return;
    memcpy(journal->destination, destination, size);
    // The program may have changed directory by the time it exits.
    if (!getcwd(journal->directory, sizeof journal->directory))
      journal->directory[0] = '.';
  }
  journal->users++;
  adapt_share(journal);
  pthread_atfork(NULL, NULL, forget_parent);
  clock_ns = UINT64_MAX;
  for (int i = 0; i < 8; i++) {
    uint64_t start = adapt_now();
    uint64_t ns = adapt_now() - start;
    clock_ns = ns < clock_ns ? ns : clock_ns;
  }
}

// Also called at a region's first entry, which an earlier constructor may make.
__attribute__((constructor(101))) static void open_journal(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, join_journal);
}

// The records are not freed: other threads may still be running regions.
__attribute__((destructor(101))) static void close_journal(void) {
  if (journal && --journal->users == 0)
    adapt_write_report(journal->first, journal->policy, journal->directory,
                       journal->destination, journal->in_child);
}

static const char *append(char **end, const char *text) {
  char *copy = *end;
  *end = stpcpy(copy, text) + 1;
  return copy;
}

bool adapt_start_record(struct adapt_record *_Atomic *slot,
                        const struct adapt_region *region,
                        enum adapt_class kind, const char *obstacle,
                        enum adapt_policy policy) {
  open_journal();
  if (!journal)
    return false;
  struct adapt_record *record =
      calloc(1, sizeof *record + strlen(region->file) +
                    strlen(region->function) + strlen(obstacle) + 3);
  if (!record)
    return false;
  char *end = record->text;
  record->file = append(&end, region->file);
  record->function = append(&end, region->function);
  record->obstacle = append(&end, obstacle);
  record->line = region->line;
  record->kind = kind;
  struct adapt_record *none = NULL;
  if (!atomic_compare_exchange_strong(slot, &none, record)) {
    free(record);
    return true;
  }
  journal->policy = policy;
  record->next = journal->first;
  while (!atomic_compare_exchange_weak(&journal->first, &record->next, record))
    continue;
  return true;
}

void adapt_add_time(struct adapt_tally *tally, uint64_t ns) {
  enum { SHORT_NS = 5000, SKIP_MASK = 63 };
  ns = ns > clock_ns ? ns - clock_ns : 1;
  atomic_fetch_add_explicit(&tally->ns,
                            ns * (adapt_peek(&tally->skip_mask) + 1U),
                            memory_order_relaxed);
  // The mask changes only where a group of entries ends.
  if ((adapt_peek(&tally->entries) & SKIP_MASK) == 1 &&
      adapt_peek(&tally->entries) > 1)
    adapt_poke(&tally->skip_mask, ns < SHORT_NS ? SKIP_MASK : 0);
}
