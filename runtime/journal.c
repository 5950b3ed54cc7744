#include "runtime/journal.h"

#include "runtime/bookmark.h"
#include "runtime/clock.h"
#include "runtime/libc.h"
#include "runtime/process.h"
#include "runtime/report.h"

#include <limits.h>

struct adapt_journal *adapt_journal;
uint64_t adapt_clock_ns;

static void forget_parent(void) {
  adapt_journal->process = getpid();
  adapt_journal->in_child = true;
  adapt_journal->opened = adapt_wall_time();
  adapt_clear_records();
}

static bool is_wanted(const struct adapt_journal *journal) {
  return strcmp(journal->destination, adapt_variable("ADAPT_REPORT")) == 0;
}

// A file is written again with all that it had. What a stream has been given
// cannot be taken back, so there the next report starts afresh.
static struct adapt_journal *resume_or_create(const char *destination) {
  bool to_file = adapt_reports_to_file(destination);
  struct adapt_bookmarks marks =
      to_file ? adapt_read_bookmarks(is_wanted) : (struct adapt_bookmarks){0};
  if (marks.found)
    return marks.found;
  struct adapt_journal *journal =
      adapt_map_memory(sizeof *journal + strlen(destination) + 1 + PATH_MAX);
  if (!journal)
    return nullptr;
  char *directory = stpcpy(journal->destination, destination) + 1;
  journal->directory = getcwd(directory, PATH_MAX) ? directory : ".";
  journal->opened = adapt_wall_time();
  journal->process = getpid();
  journal->after_other_version = marks.of_other_versions;
  if (to_file)
    adapt_leave_bookmark(journal);
  return journal;
}

static void join_journal(void) {
  const char *destination = adapt_variable("ADAPT_REPORT");
  if (!destination)
    return;
  int saved = adapt_save_errno();
  struct adapt_journal *found = adapt_find_shared(ADAPT_SHARED_JOURNAL);
  adapt_journal = found ? found : resume_or_create(destination);
  adapt_restore_errno(saved);
  if (!adapt_journal)
    return;
  // It has forked while no copy was loaded.
  if (adapt_journal->process != getpid())
    forget_parent();
  adapt_journal->users++;
  adapt_share(ADAPT_SHARED_JOURNAL, adapt_journal);
  adapt_call_in_child(forget_parent);
  adapt_clock_ns = UINT64_MAX;
  for (int i = 0; i < 8; i++) {
    uint64_t start = adapt_wall_time();
    adapt_clock_ns = adapt_least(adapt_wall_time() - start, adapt_clock_ns);
  }
}

bool adapt_open_journal(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (!adapt_has_libc())
    return false;
  pthread_once(&once, join_journal);
  return adapt_journal;
}

// An earlier constructor may have entered a region and opened it already.
[[gnu::constructor(101)]] static void open_at_start(void) {
  adapt_open_journal();
}

// The records are not freed: other threads may still be running regions.
[[gnu::destructor(101)]] static void close_journal(void) {
  if (!adapt_journal)
    return;
  adapt_release_records();
  if (--adapt_journal->users == 0)
    adapt_write_report(adapt_journal);
}

// The wall clock may be set back.
uint64_t adapt_journal_age(const struct adapt_journal *journal, uint64_t now) {
  return now - adapt_least(now, journal->opened);
}

void adapt_note_counter(const char *name) {
  if (adapt_open_journal())
    strcpy(adapt_journal->counter, name);
}
