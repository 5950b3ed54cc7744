#include "tools/plot.h"
#include "tools/report/charts.h"
#include "tools/report/crossover.h"
#include "tools/report/markup.h"
#include "tools/report/saving.h"
#include "tools/report/wording.h"

#include <math.h>

// In the order of the plot's pens: solid, dashed, solid.
enum { FIRST_CURVE, MODELLED_CURVE, SECOND_CURVE, CURVES };

struct curve {
  double x[ADAPT_BANDS], y[ADAPT_BANDS];
  size_t count;
};

static void extend(struct curve *curve, double x, double y) {
  if (y <= 0)
    return;
  curve->x[curve->count] = x;
  curve->y[curve->count++] = y;
}

static struct adapt_series series_of(const struct curve *curve,
                                     const char *name) {
  return (struct adapt_series){name, curve->x, curve->y, curve->count,
                               .shape = ADAPT_LINE_AND_DOTS};
}

static void draw(FILE *out, const struct adapt_site_row *row) {
  const struct adapt_site_kind *kind = row->kind;
  double iteration = adapt_iteration_size(row), unit = fmax(iteration, 1);
  struct curve curves[CURVES] = {0};
  for (const struct adapt_size_band *band = row->band;
       band < row->band + row->bands; band++) {
    double middle =
        (adapt_band_start(band->index) + adapt_band_start(band->index + 1)) /
        (2 * unit);
    double first_ns = adapt_mean_ns(band->version[ADAPT_FIRST]);
    extend(&curves[FIRST_CURVE], middle, first_ns);
    extend(&curves[SECOND_CURVE], middle,
           adapt_mean_ns(band->version[ADAPT_SECOND]));
    if (first_ns && row->account.team > 1)
      extend(&curves[MODELLED_CURVE], middle,
             adapt_modelled_team_ns(&row->account, first_ns));
  }
  struct adapt_series series[CURVES] = {
      series_of(&curves[FIRST_CURVE], kind->version_name[ADAPT_FIRST]),
      series_of(&curves[MODELLED_CURVE], "modelled"),
      series_of(&curves[SECOND_CURVE], kind->version_name[ADAPT_SECOND])};

  struct adapt_crossover crossover = adapt_find_crossover(row);
  g_autofree char *label =
      g_strdup_printf("switches at %s", adapt_switch_size(row).text);
  g_autofree char *y_label = g_strdup_printf("time per %s", kind->counted_one);
  g_autofree char *name = adapt_place(row->file, row->line, row->function);
  ADAPT_MARKUP(out, "<figure><figcaption title='%s'>%s</figcaption>\n", name,
               name);
  adapt_write_chart(
      out, &(struct adapt_chart){
               .x_label = iteration ? "iterations per entry" : "work per entry",
               .y_label = y_label,
               .series = series,
               .count = CURVES,
               .y_limit = INFINITY,
               .log_x = true,
               .log_y = true,
               .y_is_ns = true,
               .mark = {crossover.pattern == ADAPT_SWITCHES ? label : nullptr,
                        crossover.low / unit, crossover.high / unit}});
  fputs("</figure>\n", out);
}

// Entries whose work is not estimated all fall into the first band.
static bool has_sizes(const struct adapt_site_row *row) {
  return row->bands &&
         (row->band[row->bands - 1].index || adapt_iteration_size(row));
}

void adapt_draw_sizes(FILE *out, const struct adapt_findings *findings,
                      size_t most) {
  size_t drawn = 0, offered = 0;
  fputs("<div class='charts'>\n", out);
  for (int kind = 0; kind < ADAPT_KINDS; kind++) {
    const GPtrArray *sites = findings->sites[kind];
    size_t of_kind = 0;
    for (guint i = 0; i < sites->len; i++) {
      const struct adapt_merged *site = sites->pdata[i];
      if (has_sizes(&site->row) && of_kind++ < most)
        draw(out, &site->row);
    }
    drawn += MIN(of_kind, most);
    offered += of_kind;
  }
  fputs("</div>\n", out);
  if (!offered)
    fputs("<p>The files have no times by size.</p>\n", out);
  else
    fputs("<p class='note'>Each dot is the mean over half an octave of sizes. "
          "Modelled is a fork, and the serial time split evenly over the "
          "team.</p>\n",
          out);
  if (drawn < offered)
    fprintf(out,
            "<p class='note'>These are the %s costliest of %s; --charts=N "
            "draws more.</p>\n",
            adapt_count(drawn).text, adapt_count(offered).text);
}
