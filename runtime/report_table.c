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
    if (record->is_loop)
      adapt_print(out, record->distance ? "%8u  " : "       -  ",
                  record->distance);
    else
      adapt_print(out, "%7u  %-9s  ", record->most_threads,
                  adapt_class_name(record->region.kind));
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
  adapt_print(out, ", %zu region%s", rows->regions,
              rows->regions == 1 ? "" : "s");
  if (rows->loops)
    adapt_print(out, " and %zu loop%s", rows->loops,
                rows->loops == 1 ? "" : "s");
  adapt_print(out, " entered\n");
  if (rows->regions)
    adapt_print(out, "    serial         ms    parallel         ms  threads  "
                     "class      region\n");
  put_table_rows(out, rows->row, rows->regions);
  if (rows->loops)
    adapt_print(
        out, "     plain         ms  look-ahead         ms  distance  loop\n");
  put_table_rows(out, rows->row + rows->regions, rows->loops);
}
