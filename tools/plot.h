// Line charts as one SVG element that refers to nothing outside itself, so that
// it can be a file or part of an HTML page. All strings are drawn as plain
// text.
#ifndef ADAPT_TOOLS_PLOT_H
#define ADAPT_TOOLS_PLOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// Points are finite.
struct adapt_series {
  const char *name;
  const double *x, *y;
  size_t count;
  bool emphasised;
};

struct adapt_chart {
  const char *title, *x_label, *y_label;
  const struct adapt_series *series;
  size_t count;
  double y_limit; // above which lines may leave the chart; INFINITY for none
};

// A grid of charts, row by row. They share the legend of the first.
struct adapt_plot {
  const char *title, *subtitle;
  const struct adapt_chart *charts;
  size_t count, columns;
};

void adapt_write_plot(FILE *out, const struct adapt_plot *plot);

#endif
