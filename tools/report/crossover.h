// The size at which a site switches from its first version to its second.
#ifndef ADAPT_REPORT_CROSSOVER_H
#define ADAPT_REPORT_CROSSOVER_H

#include "tools/report/row.h"

struct adapt_crossover {
  enum { ADAPT_NO_SWITCH, ADAPT_SWITCHES, ADAPT_MIXED } pattern;
  double low, high; // no entry had a size between them
};

struct adapt_crossover adapt_find_crossover(const struct adapt_site_row *row);

// The size of one iteration, or 0 if sizes can only be given as work.
double adapt_iteration_size(const struct adapt_site_row *row);

#endif
