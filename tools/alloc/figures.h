// The results of the allocation experiments, as tables and as a plot.
#ifndef ADAPT_TOOLS_ALLOC_FIGURES_H
#define ADAPT_TOOLS_ALLOC_FIGURES_H

#include "tools/alloc/experiment.h"

#include <stdio.h>

enum {
  ADAPT_MOST_FIGURES =
      ADAPT_EXPERIMENTS * (ADAPT_MOST_DIMENSIONS - ADAPT_LEAST_CUBE + 1)
};

// Each size of cube has a row of `experiments` results.
struct adapt_figures {
  char settings[160];
  struct adapt_results results[ADAPT_MOST_FIGURES];
  size_t count, experiments;
};

void adapt_print_figures(FILE *out, const struct adapt_figures *figures);
void adapt_plot_figures(FILE *out, const struct adapt_figures *figures);

#endif
