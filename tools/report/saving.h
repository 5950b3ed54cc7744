// What a stock build would have taken. docs/adapt-report.md has the method.
//
// Each process is estimated by itself: the first entries of 64 ranks are not 64
// samples of a running team.
#ifndef ADAPT_REPORT_SAVING_H
#define ADAPT_REPORT_SAVING_H

#include "tools/report/row.h"

// For the table of kinds.
double adapt_whole_team_ns(const struct adapt_site_row *row,
                           const struct adapt_size_band *band);
double adapt_plain_loop_ns(const struct adapt_site_row *row,
                           const struct adapt_size_band *band);
double adapt_device_ns(const struct adapt_site_row *row,
                       const struct adapt_size_band *band);

// A fork and a perfect split of the work; negative if the team is not known.
double adapt_modelled_team_ns(const struct adapt_account *account,
                              double serial_ns);

// For the whole row. What cannot be estimated counts as it ran; false if that
// is all that differed from stock.
bool adapt_estimate_stock(const struct adapt_site_row *row, uint64_t *ns);

#endif
