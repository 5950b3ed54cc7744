// `adapt simulate offload`: the host's, the device's and auto's time over the
// oracle's.
#include "tools/offload/replay.h"
#include "tools/output.h"
#include "tools/plot.h"
#include "tools/replay_options.h"
#include "tools/simulate.h"

#include <math.h>
#include <stdlib.h>

enum { ENTRIES = ADAPT_OWN_OPTIONS, LINKS = 5, SPEEDS = 7 };

static const double links[LINKS] = {1, 3, 10, 30, 100};
static const double speeds[SPEEDS] = {0.5, 1, 2, 4, 10, 30, 100};
static const char *const placements[ADAPT_PLACEMENTS] = {"host", "device",
                                                         "auto"};

static const struct argp_option options[] = {
    {"workload", ADAPT_WORKLOAD_OPTION, "NAME", 0,
     "tiny, small, stream, heavy, mixed-stream, mixed-heavy, mixed-branchy, "
     "growing, unknown, phases or mixed-phases; may be repeated (default: all)",
     0},
    {"entries", ENTRIES, "N", 0,
     "Of the target region in each run (default: 10000)", 0},
    {0},
};

struct request {
  struct adapt_replay_options replay;
  uint32_t entries;
};

// Of one workload.
struct result {
  const char *name;
  double ratio[LINKS][ADAPT_PLACEMENTS][SPEEDS]; // the mean of the runs
  double worst_run;                              // of auto, in any cell
};

static error_t parse(int key, char *text, struct argp_state *state) {
  struct request *request = state->input;
  if (key != ENTRIES)
    return adapt_parse_replay_option(&request->replay, key, text, state);
  request->entries = adapt_whole_argument(state, "--entries", text, 1, 1000000);
  return 0;
}

static void run_once(const struct request *request, unsigned workload,
                     uint32_t seed, struct result *result) {
  struct adapt_target_trace trace = adapt_make_target_trace(
      workload, request->entries, seed, request->replay.noise / 100.0);
  for (unsigned link = 0; link < LINKS; link++)
    for (unsigned speed = 0; speed < SPEEDS; speed++)
      for (unsigned i = 0; i < ADAPT_PLACEMENTS; i++) {
        double ratio = adapt_placement_ratio(
            (struct adapt_modelled_device){links[link], speeds[speed]}, &trace,
            i);
        result->ratio[link][i][speed] += ratio / request->replay.runs;
        if (i == ADAPT_PLACED_BY_POLICY)
          result->worst_run = fmax(result->worst_run, ratio);
      }
  free(trace.entry);
}

static double percent(double ratio) { return 100 * (ratio - 1); }

static void print_cells(FILE *out, const struct result *result) {
  fprintf(out, "\n%s\n GB/s  speed", result->name);
  for (unsigned i = 0; i < ADAPT_PLACEMENTS; i++)
    fprintf(out, " %9s", placements[i]);
  for (unsigned link = 0; link < LINKS; link++)
    for (unsigned speed = 0; speed < SPEEDS; speed++) {
      fprintf(out, "\n%5g %5gx", links[link], speeds[speed]);
      for (unsigned i = 0; i < ADAPT_PLACEMENTS; i++)
        fprintf(out, " %9.1f", percent(result->ratio[link][i][speed]));
    }
  fputc('\n', out);
}

// The link and the speed, as link * SPEEDS + speed.
static unsigned worst_cell(const struct result *result, unsigned placement) {
  unsigned worst = 0;
  for (unsigned cell = 1; cell < LINKS * SPEEDS; cell++)
    if (result->ratio[cell / SPEEDS][placement][cell % SPEEDS] >
        result->ratio[worst / SPEEDS][placement][worst % SPEEDS])
      worst = cell;
  return worst;
}

static void print_worst(FILE *out, const struct result *results,
                        unsigned count) {
  fprintf(out, "\nThe worst cell of each\n%-13s", "workload");
  for (unsigned i = 0; i < ADAPT_PLACEMENTS; i++)
    fprintf(out, " %9s", placements[i]);
  fputs("  at GB/s  speed  worst run\n", out);
  for (const struct result *at = results; at < results + count; at++) {
    fprintf(out, "%-13s", at->name);
    for (unsigned i = 0; i < ADAPT_PLACEMENTS; i++) {
      unsigned cell = worst_cell(at, i);
      fprintf(out, " %9.1f",
              percent(at->ratio[cell / SPEEDS][i][cell % SPEEDS]));
    }
    unsigned cell = worst_cell(at, ADAPT_PLACED_BY_POLICY);
    fprintf(out, " %8g %5gx %10.1f\n", links[cell / SPEEDS],
            speeds[cell % SPEEDS], percent(at->worst_run));
  }
}

static void plot_results(FILE *out, const struct result *results,
                         unsigned count, const char *settings) {
  static struct {
    char title[48];
    double y[ADAPT_PLACEMENTS][SPEEDS];
    struct adapt_series series[ADAPT_PLACEMENTS];
  } data[ADAPT_TARGET_WORKLOADS * LINKS];
  struct adapt_chart charts[ADAPT_TARGET_WORKLOADS * LINKS];
  for (unsigned at = 0; at < count * LINKS; at++) {
    const struct result *result = &results[at / LINKS];
    snprintf(data[at].title, sizeof data[at].title, "%s, %g GB/s", result->name,
             links[at % LINKS]);
    for (unsigned i = 0; i < ADAPT_PLACEMENTS; i++) {
      for (unsigned speed = 0; speed < SPEEDS; speed++)
        data[at].y[i][speed] = percent(result->ratio[at % LINKS][i][speed]);
      data[at].series[i] =
          (struct adapt_series){placements[i], speeds, data[at].y[i], SPEEDS,
                                .emphasised = i == ADAPT_PLACED_BY_POLICY};
    }
    charts[at] = (struct adapt_chart){.title = data[at].title,
                                      .x_label = "device's speed over host's",
                                      .y_label = "% over the oracle",
                                      .series = data[at].series,
                                      .count = ADAPT_PLACEMENTS,
                                      .y_limit = 100,
                                      .log_x = true,
                                      .level = 10};
  }
  adapt_write_plot(out,
                   &(struct adapt_plot){"Simulated offloading", settings,
                                        charts, (size_t)count * LINKS, LINKS});
}

int adapt_simulate_offload(int argc, char **argv) {
  static const struct argp argp = {
      .options = options,
      .parser = parse,
      .doc = "Replay a target region's entries on modelled links and devices, "
             "and compare the host, the device and auto with an oracle that "
             "knows the faster side of every entry.",
      .children = adapt_replay_children};
  struct request request = {{.names = adapt_target_workloads}, 10000};
  const struct adapt_replay_options *replay = &request.replay;
  adapt_parse_arguments(&argp, argc, argv, &request);
  char settings[128];
  snprintf(settings, sizeof settings, "%u %s", request.entries,
           request.entries == 1 ? "entry" : "entries");
  adapt_describe_runs(replay, settings, sizeof settings);

  FILE *plot = replay->plot ? adapt_open_output(replay->plot) : nullptr;
  struct result results[ADAPT_TARGET_WORKLOADS] = {0};
  unsigned count = 0;
  for (unsigned workload = 0; workload < ADAPT_TARGET_WORKLOADS; workload++) {
    if (!adapt_is_chosen(replay, workload))
      continue;
    for (uint32_t run = 0; run < replay->runs; run++)
      run_once(&request, workload, replay->seed + run, &results[count]);
    results[count++].name = adapt_target_workloads[workload];
  }
  if (plot) {
    plot_results(plot, results, count, settings);
    adapt_close_output(plot, replay->plot);
  }
  FILE *out = adapt_tables_beside(plot);
  fprintf(out, "Simulated time over the oracle's, in percent: %s\n", settings);
  for (unsigned i = 0; i < count; i++)
    print_cells(out, &results[i]);
  print_worst(out, results, count);
  return EXIT_SUCCESS;
}
