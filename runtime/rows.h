// The records, added up and ordered for either form of the report.
#ifndef ADAPT_ROWS_H
#define ADAPT_ROWS_H

#include "cost-model/advice.h"
#include "runtime/record.h"
#include "runtime/text.h"

struct adapt_total {
  uint64_t entries, ns;
  enum adapt_reason reason; // of the part that took the most time
};

struct adapt_row {
  const struct adapt_record *record;
  struct adapt_total version[ADAPT_VERSIONS];
};

// Those that ran: list by list, and in each the longest first.
struct adapt_rows {
  const struct adapt_journal *journal;
  long rank;             // -1 outside a job of several
  struct adapt_row *row; // null for lack of memory; the owner frees it
  size_t count[ADAPT_LISTS], all;
};

struct adapt_rows adapt_collect_rows(const struct adapt_journal *journal);

// Over the bands from `first` up to `end`.
struct adapt_total adapt_add_up(const struct adapt_record *record, int version,
                                unsigned first, unsigned end);

static inline const char *adapt_class_of(const struct adapt_record *record) {
  return record->list == ADAPT_REGION_LIST
             ? adapt_class_name(record->region.kind)
         : record->complex ? "complex"
                           : "simple";
}

// That of the version that took more time, unless it only ran on trial.
const char *adapt_reason_of(const struct adapt_row *row);

// Names come from the user's code: control characters must not reach a
// terminal.
void adapt_put_name(struct adapt_text *out, const char *text, bool json);

void adapt_put_json(struct adapt_text *out, const struct adapt_rows *rows);
void adapt_put_table(struct adapt_text *out, const struct adapt_rows *rows);

#endif
