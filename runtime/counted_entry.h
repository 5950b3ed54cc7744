// The run-time cost model's decision run, and ADAPT_COUNTER.
#ifndef ADAPT_COUNTED_ENTRY_H
#define ADAPT_COUNTED_ENTRY_H

#include "runtime/entry.h"

// Runs the entry in parallel, and gives the lesson its threads, time, count and
// window. If the event cannot be opened, the lesson is in CPU time.
void adapt_run_counted(struct adapt_entry *entry, struct adapt_team_plan plan,
                       struct adapt_lesson *lesson);

#endif
