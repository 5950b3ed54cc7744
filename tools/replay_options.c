#include "tools/replay_options.h"

#include <string.h>

enum { NOISE = ADAPT_WORKLOAD_OPTION + 1, SEED, RUNS, PLOT };

static const struct argp_option shared[] = {
    {"noise", NOISE, "PERCENT", 0,
     "The error of each measured time (default: 10)", 0},
    {"seed", SEED, "N", 0, "The first run's seed (default: 1)", 0},
    {"runs", RUNS, "N", 0, "Average over this many seeds (default: 1)", 0},
    {"plot", PLOT, "FILE", 0,
     "Also draw the results, as SVG; with -, that goes to standard output and "
     "the tables to standard error",
     0},
    {0},
};

static error_t parse(int key, char *text, struct argp_state *state) {
  struct adapt_replay_options *options = state->input;
  switch (key) {
  case NOISE:
    options->noise = adapt_whole_argument(state, "--noise", text, 0, 100);
    break;
  case SEED:
    options->seed = adapt_whole_argument(state, "--seed", text, 0, UINT32_MAX);
    break;
  case RUNS:
    options->runs = adapt_whole_argument(state, "--runs", text, 1, 1000);
    break;
  case PLOT:
    if (!*text)
      argp_error(state, "--plot: '' is not a file name");
    options->plot = text;
    break;
  default:
    return ARGP_ERR_UNKNOWN;
  }
  return 0;
}

static const struct argp argp = {.options = shared, .parser = parse};

const struct argp_child adapt_replay_children[] = {{.argp = &argp}, {0}};

static const struct argp without_noise = {.options = shared + 1,
                                          .parser = parse};

const struct argp_child adapt_run_children[] = {{.argp = &without_noise}, {0}};

error_t adapt_parse_replay_option(struct adapt_replay_options *options, int key,
                                  const char *text, struct argp_state *state) {
  switch (key) {
  case ARGP_KEY_INIT:
    options->noise = 10;
    options->seed = options->runs = 1;
    state->child_inputs[0] = options;
    break;
  case ADAPT_WORKLOAD_OPTION:
    options->workloads |=
        1U << adapt_word_argument(state, "--workload", text, options->names);
    break;
  case ARGP_KEY_ARG:
    argp_error(state, "unexpected argument '%s'", text);
    break;
  default:
    return ARGP_ERR_UNKNOWN;
  }
  return 0;
}

void adapt_describe_runs(const struct adapt_replay_options *options, char *text,
                         size_t size) {
  size_t used = strlen(text);
  snprintf(text + used, size - used, ", noise %u%%, %u run%s from seed %u",
           options->noise, options->runs, options->runs == 1 ? "" : "s",
           options->seed);
}
