#include "tools/plot.h"

#include <math.h>
#include <string.h>

enum {
  HEADER = 92,
  LEAST_WIDTH = 760,
  CHART_WIDTH = 380,
  CHART_HEIGHT = 270,
  // The area inside a chart's axes.
  LEFT = 72,
  TOP = 28,
  AREA_WIDTH = CHART_WIDTH - LEFT - 20,
  AREA_HEIGHT = CHART_HEIGHT - TOP - 52,
  MOST_STEPS = 6,
};

// Okabe and Ito's colours, which the colour-blind can tell apart. The dashes
// keep lines visible where they coincide.
static const struct {
  const char *colour, *dashes;
} pens[] = {{"#d55e00", "none"}, {"#e69f00", "6 3"}, {"#0072b2", "none"},
            {"#56b4e9", "6 3"},  {"#cc79a7", "2 3"}, {"#009e73", "8 3 2 3"}};

// From `first` steps to `last` steps. Logarithmic steps are in decades.
struct axis {
  double step;
  long first, last;
  bool logarithmic;
};

static struct axis decades_over(double low, double high) {
  double from = floor(log10(low)), to = fmax(from + 1, ceil(log10(high)));
  double step = ceil((to - from) / (MOST_STEPS + 2));
  return (struct axis){step, (long)floor(from / step), (long)ceil(to / step),
                       true};
}

static struct axis axis_over(double low, double high, bool logarithmic) {
  if (isinf(low))
    low = high = logarithmic;
  if (logarithmic)
    return decades_over(low, high);
  double span = fmax(high - low, fmax(fabs(high), fabs(low)) / 1000);
  if (span == 0)
    span = 1;
  double decade = pow(10, floor(log10(span / MOST_STEPS)));
  double least = span / MOST_STEPS / decade;
  double step = decade * (least <= 1   ? 1
                          : least <= 2 ? 2
                          : least <= 5 ? 5
                                       : 10);
  // The slack keeps a rounding error from adding a step.
  long first = (long)floor(low / step + 1e-6);
  long last = (long)ceil(high / step - 1e-6);
  return (struct axis){step, first, last > first ? last : first + 1, false};
}

static double fraction(struct axis axis, double value) {
  if (axis.logarithmic)
    value = log10(value);
  return (value / axis.step - axis.first) / (axis.last - axis.first);
}

static double across(struct axis axis, double x) {
  return AREA_WIDTH * fraction(axis, x);
}

static double down(struct axis axis, double y) {
  return AREA_HEIGHT * (1 - fraction(axis, y));
}

static void write_escaped(FILE *out, const char *text) {
  for (; *text; text++)
    if (strchr("<>&", *text))
      fprintf(out, "&#%d;", *text);
    else
      fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
}

static void write_text(FILE *out, double x, double y, const char *attributes,
                       const char *text) {
  fprintf(out, "<text x='%.1f' y='%.1f' %s>", x, y, attributes);
  write_escaped(out, text);
  fputs("</text>\n", out);
}

static size_t pen_of(size_t index) {
  return index % (sizeof pens / sizeof *pens);
}

static void write_pen(FILE *out, const struct adapt_chart *chart,
                      size_t index) {
  if (chart->series[index].emphasised)
    fputs("fill='none' stroke='#000' stroke-width='2.5'", out);
  else
    fprintf(out,
            "fill='none' stroke='%s' stroke-width='1.6' stroke-dasharray='%s'",
            pens[pen_of(index)].colour, pens[pen_of(index)].dashes);
}

static void write_dot(FILE *out, size_t index, double x, double y) {
  fprintf(out,
          "<circle cx='%.1f' cy='%.1f' r='3' fill='%s' fill-opacity='.75'/>\n",
          x, y, pens[pen_of(index)].colour);
}

static void write_legend(FILE *out, const struct adapt_chart *chart, double x,
                         double y) {
  for (size_t i = 0; i < chart->count; i++) {
    const struct adapt_series *series = &chart->series[i];
    if (!series->count)
      continue;
    if (series->shape != ADAPT_DOTS) {
      fprintf(out, "<path d='M%.1f %.0fh28' ", x, y);
      write_pen(out, chart, i);
      fputs("/>\n", out);
    }
    if (series->shape != ADAPT_LINE)
      write_dot(out, i, x + 14, y);
    write_text(out, x + 34, y + 4, "", series->name);
    x += 54 + 7 * (double)strlen(series->name);
  }
}

static void name_decade(char *label, size_t size, long power, bool is_ns) {
  static const char *const units[][4] = {{"", "k", "M", "G"},
                                         {" ns", " us", " ms", " s"}};
  long unit = power < 0 ? 0 : power < 12 ? power / 3 : 3;
  snprintf(label, size, "%g%s", pow(10, power - 3 * unit), units[is_ns][unit]);
}

static void write_ticks(FILE *out, struct axis axis, bool horizontal,
                        bool is_ns) {
  for (long tick = axis.first; tick <= axis.last; tick++) {
    double value = tick * axis.step;
    char label[32];
    if (axis.logarithmic) {
      name_decade(label, sizeof label, (long)value, is_ns);
      value = pow(10, value);
    } else {
      snprintf(label, sizeof label, "%g", value);
    }
    if (horizontal) {
      double x = across(axis, value);
      fprintf(out, "<path d='M%.1f 0v%d' stroke='#ddd'/>\n", x, AREA_HEIGHT);
      write_text(out, x, AREA_HEIGHT + 16, "text-anchor='middle'", label);
    } else {
      double y = down(axis, value);
      fprintf(out, "<path d='M0 %.1fh%d' stroke='#ddd'/>\n", y, AREA_WIDTH);
      write_text(out, -6, y + 4, "text-anchor='end'", label);
    }
  }
}

static void write_lines(FILE *out, const struct adapt_chart *chart,
                        struct axis x, struct axis y) {
  // A nested svg clips without an id, which could clash on a page. Its margin
  // keeps whole a line that runs along the edge.
  fprintf(out,
          "<svg x='-2' y='-2' width='%d' height='%d'>"
          "<g transform='translate(2 2)'>\n",
          AREA_WIDTH + 4, AREA_HEIGHT + 4);
  for (size_t i = 0; i < chart->count; i++) {
    const struct adapt_series *series = &chart->series[i];
    if (series->shape == ADAPT_DOTS || !series->count)
      continue;
    fputs("<polyline ", out);
    write_pen(out, chart, i);
    fputs(" points='", out);
    for (size_t at = 0; at < series->count; at++)
      fprintf(out, "%s%.1f,%.1f", at ? " " : "", across(x, series->x[at]),
              down(y, series->y[at]));
    fputs("'><title>", out);
    write_escaped(out, series->name);
    fputs("</title></polyline>\n", out);
  }
  fputs("</g></svg>\n", out);
  for (size_t i = 0; i < chart->count; i++) {
    const struct adapt_series *series = &chart->series[i];
    for (size_t at = 0; series->shape != ADAPT_LINE && at < series->count; at++)
      write_dot(out, i, across(x, series->x[at]), down(y, series->y[at]));
  }
}

static void write_mark(FILE *out, struct adapt_mark mark, struct axis x) {
  double left = across(x, mark.low), right = across(x, mark.high);
  fprintf(out,
          "<path d='M%.1f 0H%.1fV%dH%.1fz' fill='#009e73' fill-opacity='.12'/>"
          "<path d='M%.1f 0v%dM%.1f 0v%d' stroke='#009e73'/>\n",
          left, right, AREA_HEIGHT, left, left, AREA_HEIGHT, right,
          AREA_HEIGHT);
  double half = 3.3 * (double)strlen(mark.label);
  write_text(out, fmax(half, fmin((left + right) / 2, AREA_WIDTH - half)), -5,
             "text-anchor='middle' fill='#00704f'", mark.label);
}

static void write_chart(FILE *out, const struct adapt_chart *chart) {
  double left = INFINITY, right = -INFINITY, low = INFINITY, high = -INFINITY;
  for (size_t i = 0; i < chart->count; i++)
    for (size_t at = 0; at < chart->series[i].count; at++) {
      left = fmin(left, chart->series[i].x[at]);
      right = fmax(right, chart->series[i].x[at]);
      low = fmin(low, chart->series[i].y[at]);
      high = fmax(high, chart->series[i].y[at]);
    }
  if (chart->mark.label) {
    left = fmin(left, chart->mark.low);
    right = fmax(right, chart->mark.high);
  }
  if (chart->level) {
    low = fmin(low, chart->level);
    high = fmax(high, chart->level);
  }
  struct axis x = axis_over(left, right, chart->log_x);
  struct axis y =
      axis_over(low, fmax(low, fmin(high, chart->y_limit)), chart->log_y);
  write_ticks(out, x, true, false);
  write_ticks(out, y, false, chart->y_is_ns);
  if (chart->level)
    fprintf(out, "<path d='M0 %.1fh%d' stroke='#555'/>\n",
            down(y, chart->level), AREA_WIDTH);
  if (chart->mark.label)
    write_mark(out, chart->mark, x);
  write_lines(out, chart, x, y);
  write_text(out, AREA_WIDTH / 2.0, AREA_HEIGHT + 34, "text-anchor='middle'",
             chart->x_label);
  write_text(out, -AREA_HEIGHT / 2.0, 18 - LEFT,
             "text-anchor='middle' transform='rotate(-90)'", chart->y_label);
}

static void open_svg(FILE *out, size_t width, size_t height) {
  fprintf(out,
          "<svg xmlns='http://www.w3.org/2000/svg' width='%zu' height='%zu' "
          "viewBox='0 0 %zu %zu' font-family='sans-serif' font-size='12'>\n"
          "<rect width='100%%' height='100%%' fill='#fff'/>\n",
          width, height, width, height);
}

void adapt_write_chart(FILE *out, const struct adapt_chart *chart) {
  enum { LEGEND = 16 };
  open_svg(out, CHART_WIDTH, LEGEND + CHART_HEIGHT);
  write_legend(out, chart, 16, 14);
  fprintf(out, "<g transform='translate(%d %d)'>\n", LEFT, LEGEND + TOP);
  write_chart(out, chart);
  fputs("</g></svg>\n", out);
}

void adapt_write_plot(FILE *out, const struct adapt_plot *plot) {
  size_t rows = (plot->count + plot->columns - 1) / plot->columns;
  size_t width = plot->columns * CHART_WIDTH;
  size_t height = HEADER + rows * CHART_HEIGHT;
  if (width < LEAST_WIDTH)
    width = LEAST_WIDTH;
  open_svg(out, width, height);
  write_text(out, 16, 28, "font-size='17' font-weight='bold'", plot->title);
  write_text(out, 16, 49, "fill='#555'", plot->subtitle);
  if (plot->count)
    write_legend(out, plot->charts, 16, 72);
  for (size_t i = 0; i < plot->count; i++) {
    fprintf(out, "<g transform='translate(%zu %zu)'>\n",
            i % plot->columns * CHART_WIDTH + LEFT,
            i / plot->columns * CHART_HEIGHT + HEADER + TOP);
    write_chart(out, &plot->charts[i]);
    write_text(out, 0, -10, "font-weight='bold'", plot->charts[i].title);
    fputs("</g>\n", out);
  }
  fputs("</svg>\n", out);
}
