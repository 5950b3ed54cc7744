// Adds up the rows of many reports, from any number of threads. Every step is
// an integer sum or a choice by a total order, so the result does not depend on
// the order of the rows.
#ifndef ADAPT_REPORT_MERGE_H
#define ADAPT_REPORT_MERGE_H

#include "tools/report/row.h"
#include "tools/report/timeline.h"

#include <glib.h>

struct adapt_merged {
  struct adapt_site_row row; // with the account of the row that took longest
  uint64_t longest_ns;
  uint64_t stock_ns;
  bool estimated, has_timeline;
  struct adapt_merged_timeline timeline;
};

struct adapt_site_steps {
  struct adapt_merged *site;
  struct adapt_steps steps;
};

struct adapt_merger *adapt_new_merger(void);

// Takes the row's strings and leaves it empty, except for the array of bands.
struct adapt_merged *adapt_merge_row(struct adapt_merger *merger,
                                     struct adapt_site_row *row);
void adapt_merge_steps(struct adapt_merger *merger,
                       const struct adapt_site_steps *list, size_t count,
                       unsigned log_step);
void adapt_clear_row(struct adapt_site_row *row);

// The sites of one kind, longest first. Only when the threads have ended.
GPtrArray *adapt_merged_sites(const struct adapt_merger *merger,
                              const struct adapt_site_kind *kind);

static inline double adapt_saved_ns(const struct adapt_merged *site) {
  return (double)site->stock_ns - (double)adapt_both(site->row.total).ns;
}

#endif
