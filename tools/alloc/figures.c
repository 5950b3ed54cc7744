#include "tools/alloc/figures.h"

#include "tools/plot.h"

#include <math.h>
#include <string.h>

static const char title[] = "Simulated mean cost of a job (wait + run time)";

static int column_width(size_t allocator) {
  size_t length = strlen(adapt_allocators[allocator].name);
  return length > 8 ? (int)length : 8;
}

static void print_heading(FILE *out, const struct adapt_results *results) {
  const struct adapt_experiment *experiment = results->experiment;
  fprintf(out, "\nCost against %s, %u simulated processors",
          experiment->description, results->processors);
  if (experiment->load > 0)
    fprintf(out, ", load %g", experiment->load);
  if (experiment->mean > 0)
    fprintf(out, ", mean %g", experiment->mean);
  if (experiment->deviation > 0)
    fprintf(out, ", deviation %g", experiment->deviation);
  fprintf(out, "\n%6s", experiment->variable);
  for (size_t i = 0; i < ADAPT_ALLOCATORS; i++)
    fprintf(out, " %*s ", column_width(i), adapt_allocators[i].name);
  fputs(" vs best\n", out);
}

// Returns whether a cost was marked.
static bool print_row(FILE *out, const struct adapt_results *results,
                      size_t point) {
  bool marked = false;
  fprintf(out, "%6g", results->experiment->values[point]);
  for (size_t i = 0; i < ADAPT_ALLOCATORS; i++) {
    double cost = results->cost[i][point];
    bool overloaded = results->overloaded[i][point];
    fprintf(out, " %*.*f%c", column_width(i), cost < 100 ? 3 : 1, cost,
            overloaded ? '*' : ' ');
    marked |= overloaded;
  }
  fprintf(out, " %+6.2f%%\n", 100 * (adapt_ratio_to_best(results, point) - 1));
  return marked;
}

void adapt_print_figures(FILE *out, const struct adapt_figures *figures) {
  fprintf(out, "%s\n%s\n", title, figures->settings);
  bool marked = false;
  for (size_t i = 0; i < figures->count; i++) {
    const struct adapt_results *results = &figures->results[i];
    print_heading(out, results);
    for (size_t point = 0; point < results->experiment->points; point++)
      marked |= print_row(out, results, point);
  }
  fputs("\nvs best: auto against the least cost of the others\n", out);
  if (marked)
    fputs("*: over 1% of the jobs were still queued when the last arrived\n",
          out);
}

// An overloaded allocator would flatten all the other lines.
static double highest_cost_shown(const struct adapt_results *results) {
  double best = 0;
  for (size_t point = 0; point < results->experiment->points; point++)
    best = fmax(best, results->cost[ADAPT_OUR_ALLOCATOR][point] /
                          adapt_ratio_to_best(results, point));
  return 1.35 * best;
}

void adapt_plot_figures(FILE *out, const struct adapt_figures *figures) {
  struct adapt_series series[ADAPT_MOST_FIGURES][ADAPT_ALLOCATORS];
  struct adapt_chart charts[ADAPT_MOST_FIGURES];
  char titles[ADAPT_MOST_FIGURES][40];
  for (size_t i = 0; i < figures->count; i++) {
    const struct adapt_results *results = &figures->results[i];
    const struct adapt_experiment *experiment = results->experiment;
    for (size_t line = 0; line < ADAPT_ALLOCATORS; line++)
      series[i][line] = (struct adapt_series){
          adapt_allocators[line].name, experiment->values, results->cost[line],
          experiment->points, .emphasised = line == ADAPT_OUR_ALLOCATOR};
    snprintf(titles[i], sizeof titles[i], "%u simulated processors",
             results->processors);
    charts[i] = (struct adapt_chart){
        titles[i],        experiment->description,
        "mean cost",      series[i],
        ADAPT_ALLOCATORS, .y_limit = highest_cost_shown(results)};
  }
  size_t columns = figures->experiments > 1 ? figures->experiments : 2;
  adapt_write_plot(out, &(struct adapt_plot){title, figures->settings, charts,
                                             figures->count, columns});
}
