// What the compiler decided for each loop, and which loop of the reports that
// is.
#ifndef ADAPT_REPORT_DECISIONS_H
#define ADAPT_REPORT_DECISIONS_H

#include "tools/report/merge.h"

// No string is null.
struct adapt_decision {
  char *name, *file, *function, *message;
  uint64_t line, column;
  bool applied;
  const struct adapt_merged *loop; // null if no report has it
};

// Holds once what many files repeat, as they do for a header's loops.
struct adapt_decision_set *adapt_new_decision_set(void);

// From any thread. Takes the strings.
void adapt_add_decision(struct adapt_decision_set *set,
                        struct adapt_decision decision);

// Finds each one's loop. Those that ran longest come first, then those that
// were applied.
GPtrArray *adapt_list_decisions(const struct adapt_decision_set *set,
                                const GPtrArray *loops);

#endif
