// Charts as one SVG element that refers to nothing outside itself, so that
// it can be a file or part of an HTML page. All strings are drawn as plain
// text.
#ifndef ADAPT_TOOLS_PLOT_H
#define ADAPT_TOOLS_PLOT_H

#include <stddef.h>
#include <stdio.h>

// Points are finite, and above 0 on a logarithmic axis.
struct adapt_series {
  const char *name;
  const double *x, *y;
  size_t count;
  bool emphasised;
  enum { ADAPT_LINE, ADAPT_LINE_AND_DOTS, ADAPT_DOTS } shape;
};

// A range of x that is shaded, or a rule if it has no width.
struct adapt_mark {
  const char *label; // null for no mark
  double low, high;
};

struct adapt_chart {
  const char *title, *x_label, *y_label;
  const struct adapt_series *series;
  size_t count;
  double y_limit; // above which lines may leave the chart; INFINITY for none
  bool log_x, log_y;
  bool y_is_ns; // names the ticks of a logarithmic axis as times
  struct adapt_mark mark;
  double level; // of a horizontal rule; 0 for none
};

// A grid of charts, row by row. They share the legend of the first.
struct adapt_plot {
  const char *title, *subtitle;
  const struct adapt_chart *charts;
  size_t count, columns;
};

void adapt_write_plot(FILE *out, const struct adapt_plot *plot);

// One chart by itself, with its legend in place of a title.
void adapt_write_chart(FILE *out, const struct adapt_chart *chart);

#endif
