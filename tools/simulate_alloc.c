// The command line of `adapt simulate alloc`.
#include "tools/alloc/figures.h"
#include "tools/command.h"
#include "tools/output.h"
#include "tools/replay_options.h"
#include "tools/simulate.h"

#include <error.h>
#include <stdlib.h>

enum {
  EXPERIMENT = ADAPT_OWN_OPTIONS,
  PROCESSORS,
  SCALING,
  JOBS,
  SCATTER,
  NOISE
};

static const struct argp_option options[] = {
    {"experiment", EXPERIMENT, "NAME", 0,
     "load, spread or mean; may be repeated (default: all)", 0},
    {"processors", PROCESSORS, "N", 0,
     "64, 128, 256, 512 or 1024; may be repeated (default: all)", 0},
    {"scaling", SCALING, "MODEL", 0,
     "What a fold really costs: paper, by its formula (default), or mixed, a "
     "different factor for each program",
     0},
    {"jobs", JOBS, "N", 0, "Jobs measured in each run (default: 50000)", 0},
    {"scatter", SCATTER, "PERCENT", 0,
     "The part of the variance of run times that a job's program does not "
     "predict (default: 25)",
     0},
    {"noise", NOISE, "PERCENT", 0,
     "The error of each time that auto measures (default: 5)", 0},
    {0},
};

static const char *const cubes[] = {"64", "128", "256", "512", "1024", nullptr};
static const char *const scalings[] = {
    [ADAPT_SCALING_PAPER] = "paper", [ADAPT_SCALING_MIXED] = "mixed", nullptr};

struct request {
  struct adapt_workload_shape shape;
  struct adapt_replay_options replay;
  unsigned experiments, cubes; // bit sets; empty for all
};

static unsigned experiment_named(const struct argp_state *state,
                                 const char *text) {
  const char *names[ADAPT_EXPERIMENTS + 1] = {0};
  for (size_t i = 0; i < ADAPT_EXPERIMENTS; i++)
    names[i] = adapt_experiments[i].variable;
  return adapt_word_argument(state, "--experiment", text, names);
}

static error_t parse(int key, char *text, struct argp_state *state) {
  struct request *request = state->input;
  struct adapt_workload_shape *shape = &request->shape;
  switch (key) {
  case EXPERIMENT:
    request->experiments |= 1U << experiment_named(state, text);
    break;
  case PROCESSORS:
    request->cubes |=
        1U << adapt_word_argument(state, "--processors", text, cubes);
    break;
  case SCALING:
    shape->scaling = adapt_word_argument(state, "--scaling", text, scalings);
    break;
  case JOBS:
    shape->jobs = adapt_whole_argument(state, "--jobs", text, 100, 10000000);
    break;
  case SCATTER:
    shape->scatter =
        adapt_whole_argument(state, "--scatter", text, 0, 100) / 100.0;
    break;
  case NOISE:
    shape->noise = adapt_whole_argument(state, "--noise", text, 0, 100) / 100.0;
    break;
  default:
    return adapt_parse_replay_option(&request->replay, key, text, state);
  }
  return 0;
}

static bool is_selected(unsigned set, unsigned member) {
  return !set || set >> member & 1;
}

static void run_request(const struct request *request,
                        struct adapt_figures *figures) {
  struct adapt_workload_shape shape = request->shape;
  shape.seed = request->replay.seed;
  snprintf(
      figures->settings, sizeof figures->settings,
      "%s scaling, %u jobs, %u run%s from seed %u, scatter %g%%, noise %g%%",
      scalings[shape.scaling], shape.jobs, request->replay.runs,
      request->replay.runs == 1 ? "" : "s", shape.seed, 100 * shape.scatter,
      100 * shape.noise);
  for (unsigned cube = 0; cubes[cube]; cube++) {
    if (!is_selected(request->cubes, cube))
      continue;
    shape.cube_dimension = ADAPT_LEAST_CUBE + cube;
    size_t first = figures->count;
    for (unsigned i = 0; i < ADAPT_EXPERIMENTS; i++)
      if (is_selected(request->experiments, i) &&
          !adapt_run_experiment(&adapt_experiments[i], shape,
                                request->replay.runs,
                                &figures->results[figures->count++]))
        error(EXIT_FAILURE, 0, "out of memory for %u jobs", shape.jobs);
    figures->experiments = figures->count - first;
  }
}

int adapt_simulate_alloc(int argc, char **argv) {
  static const struct argp argp = {
      .options = options,
      .parser = parse,
      .children = adapt_run_children,
      .doc = "Simulate jobs that queue for the processors of a hypercube, and "
             "compare their mean cost under buddy, Gray code, RSR-1, -3 and "
             "-6, Estimate-fold and Adapt's own allocator, auto."};
  struct request request = {.shape = adapt_default_shape};
  adapt_parse_arguments(&argp, argc, argv, &request);

  // A bad path fails before the wait, and the plot is complete before a reader
  // of the tables can hang up.
  FILE *plot =
      request.replay.plot ? adapt_open_output(request.replay.plot) : nullptr;
  struct adapt_figures figures = {0};
  run_request(&request, &figures);
  if (plot) {
    adapt_plot_figures(plot, &figures);
    adapt_close_output(plot, request.replay.plot);
  }
  adapt_print_figures(adapt_tables_beside(plot), &figures);
  return EXIT_SUCCESS;
}
