// The kinds of site. All that differs between them is in this table.
#ifndef ADAPT_REPORT_KINDS_H
#define ADAPT_REPORT_KINDS_H

#include "tools/report/remedy.h"

enum { ADAPT_REGIONS, ADAPT_LOOPS, ADAPT_TARGETS, ADAPT_KINDS };

struct adapt_site_kind {
  // The report's keys. The first two are also words for the reader.
  const char *list, *counted, *version_key[ADAPT_PAIR];
  const char *title, *noun, *counted_one, *version_name[ADAPT_PAIR];
  bool sized_by_work; // else by iterations
  // Entries that run the second version whatever their size.
  unsigned forced_entries;

  // A column of the table that only this kind has. For g_free.
  const char *trait;
  char *(*describe_trait)(const struct adapt_site_row *row);

  // Stock runs one version only. `stock_ns` is what it would take for one of
  // those that ran the other version in one process, or negative if unknown.
  int stock_version;
  double (*stock_ns)(const struct adapt_site_row *row,
                     const struct adapt_size_band *band);

  // The table of those that could not be helped; null if there is none.
  const char *unhelped;
  bool (*find_remedy)(const struct adapt_site_row *row,
                      struct adapt_remedy *remedy);
};

extern const struct adapt_site_kind adapt_kinds[ADAPT_KINDS];

#endif
