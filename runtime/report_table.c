#include "runtime/libc.h"
#include "runtime/rows.h"

#include <inttypes.h>

static void put_table_rows(struct adapt_text *out,
                           const struct adapt_row *first, size_t count) {
  for (const struct adapt_row *row = first; row < first + count; row++) {
    const struct adapt_record *record = row->record;
    for (const struct adapt_total *total = row->version;
         total < row->version + ADAPT_VERSIONS; total++)
      adapt_print(out, "%10" PRIu64 " %7" PRIu64 ".%02" PRIu64 "  ",
                  total->entries, total->ns / 1000000,
                  total->ns % 1000000 / 10000);
    if (record->list == ADAPT_LOOP_LIST)
      adapt_print(out, record->distance ? "%8u  " : "       -  ",
                  record->distance);
    else if (record->list == ADAPT_REGION_LIST)
      adapt_print(out, "%7u  ", record->most_threads);
    if (record->list != ADAPT_LOOP_LIST)
      adapt_print(out, "%-9s  ", adapt_class_of(record));
    adapt_put_name(out, record->file, false);
    adapt_print(out, record->line ? ":%u " : " ", record->line);
    adapt_put_name(out, record->function, false);
    adapt_print(out, ": %s%s", adapt_reason_of(row),
                *record->obstacle ? "; " : "");
    adapt_put_name(out, record->obstacle, false);
    adapt_print(out, "\n");
  }
}

void adapt_put_table(struct adapt_text *out, const struct adapt_rows *rows) {
  adapt_print(
      out, rows->rank < 0 ? "adapt: process %d" : "adapt: process %d, rank %ld",
      getpid(), rows->rank);
  adapt_print(out, ", policy %s", adapt_policy_name(rows->journal->policy));
  if (*rows->journal->counter) {
    adapt_print(out, ", counter ");
    adapt_put_name(out, rows->journal->counter, false);
  }
  static const struct {
    char noun[7], heading[72];
  } lists[ADAPT_LISTS] = {
      {"region",
       "    serial         ms    parallel         ms  threads  class      "},
      {"loop", "     plain         ms  look-ahead         ms  distance  "},
      {"target", "      host         ms      device         ms  class      "}};
  for (int list = 0; list < ADAPT_LISTS; list++)
    if (!list || rows->count[list])
      adapt_print(out, "%s %zu %s%s", list ? " and" : ",", rows->count[list],
                  lists[list].noun, rows->count[list] == 1 ? "" : "s");
  adapt_print(out, " entered\n");
  const struct adapt_row *first = rows->row;
  for (int list = 0; list < ADAPT_LISTS; first += rows->count[list++]) {
    if (rows->count[list])
      adapt_print(out, "%s%s\n", lists[list].heading, lists[list].noun);
    put_table_rows(out, first, rows->count[list]);
  }
}
