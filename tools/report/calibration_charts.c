#include "tools/plot.h"
#include "tools/report/charts.h"
#include "tools/report/machine.h"
#include "tools/report/markup.h"
#include "tools/report/wording.h"

#include <math.h>

// Beside the counted measures.
enum { STATIC_WORK = ADAPT_MEASURES };

static struct adapt_thresholds window_of(const struct adapt_team_costs *costs,
                                         int measure) {
  return measure == STATIC_WORK
             ? (struct adapt_thresholds){costs->static_work, costs->static_work}
             : costs->window[measure];
}

static void draw(FILE *out, const struct adapt_calibrated_team *team,
                 int measure, const char *x_label) {
  struct adapt_thresholds window = window_of(&team->costs, measure);
  if (!window.low || window.high < window.low)
    return;
  guint count = team->points ? team->points->len : 0;
  g_autofree double *x = g_new(double, count), *y = g_new(double, count);
  struct adapt_series series = {"one loop at one size", x, y,
                                .shape = ADAPT_DOTS};
  for (guint i = 0; i < count; i++) {
    const struct adapt_speedup_point *point =
        &g_array_index(team->points, struct adapt_speedup_point, i);
    x[series.count] =
        measure == STATIC_WORK ? point->work : point->counted[measure];
    y[series.count] = point->speedup;
    series.count += x[series.count] >= 1;
  }
  struct adapt_words low = adapt_rounded((double)window.low);
  g_autofree char *label =
      measure == STATIC_WORK
          ? g_strdup_printf("static threshold %s", low.text)
          : g_strdup_printf("T_L %s, T_H %s", low.text,
                            adapt_rounded((double)window.high).text);
  fprintf(out, "<figure><figcaption>%s threads, by %s work%s</figcaption>\n",
          adapt_count(team->costs.threads).text,
          measure == STATIC_WORK ? "estimated" : "counted",
          count ? "" : " (no points)");
  adapt_write_chart(out,
                    &(struct adapt_chart){.x_label = x_label,
                                          .y_label = "speed-up",
                                          .series = &series,
                                          .count = 1,
                                          .y_limit = INFINITY,
                                          .log_x = true,
                                          .mark = {label, (double)window.low,
                                                   (double)window.high},
                                          .level = 1});
  fputs("</figure>\n", out);
}

static void draw_machine(FILE *out, const struct adapt_machine_file *machine) {
  g_autofree char *name = adapt_visible("%s", adapt_machine_name(machine));
  g_autofree char *events =
      adapt_visible("%s of the primary thread",
                    machine->counter ? machine->counter : "events");
  ADAPT_MARKUP(out, "<h3>%s</h3>\n", name);
  for (guint i = 0; i < machine->teams->len; i++) {
    const struct adapt_calibrated_team *team =
        &g_array_index(machine->teams, struct adapt_calibrated_team, i);
    fputs("<div class='charts'>\n", out);
    draw(out, team, STATIC_WORK, "estimated work");
    draw(out, team, ADAPT_CPU_TIME, "CPU time of the primary thread (ns)");
    draw(out, team, ADAPT_EVENTS, events);
    fputs("</div>\n", out);
  }
}

void adapt_draw_calibration(FILE *out, const struct adapt_findings *findings) {
  bool any = false;
  for (guint i = 0; i < findings->machines->len; i++) {
    const struct adapt_machine_file *machine =
        &g_array_index(findings->machines, struct adapt_machine_file, i);
    if (machine->teams)
      draw_machine(out, machine);
    any |= machine->teams != nullptr;
  }
  if (any)
    fputs("<p class='note'>A team pays above the line at 1. Under the policies "
          "mrtr and smrtr, counted work below T_L runs serially and above T_H "
          "in parallel; between them, timing decides.</p>\n",
          out);
  else
    fprintf(out,
            "<p>%s. For this plot, run <code>adapt calibrate</code> and add "
            "the file that it writes to the arguments of <code>adapt "
            "report</code>.</p>\n",
            findings->machines->len ? "The machine file has no calibration"
                                    : "No machine file was given");
}
