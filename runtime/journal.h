// The process's list of records, which every copy of the runtime in it shares.
// The last copy to end writes the report.
#ifndef ADAPT_JOURNAL_H
#define ADAPT_JOURNAL_H

#include "runtime/policy.h"
#include "runtime/relaxed.h"

#define ADAPT_CHAINS 251

struct adapt_record;

struct adapt_journal {
  struct adapt_record *_Atomic first;
  // The same records, by a hash of their place in the source.
  struct adapt_record *_Atomic chain[ADAPT_CHAINS];
  _Atomic int users;
  _Atomic enum adapt_policy policy;
  char counter[ADAPT_COUNTER_BYTES]; // empty if nothing is counted
  uint64_t opened;                   // by adapt_wall_time()
  int process;
  bool in_child;
  bool after_other_version; // which has taken the file's name
  const char *directory;    // in which the process started
  char destination[];
};

// Null until it is open.
extern struct adapt_journal *adapt_journal;

// Joins the process's report, once. False if there is to be none.
bool adapt_open_journal(void);

// What timing adds to the time, once the journal is open.
extern uint64_t adapt_clock_ns;

uint64_t adapt_journal_age(const struct adapt_journal *journal, uint64_t now);

void adapt_note_counter(const char *name);

#endif
