// `adapt simulate policy`: each policy's time over the oracle's.
#include "tools/output.h"
#include "tools/plot.h"
#include "tools/policy/replay.h"
#include "tools/replay_options.h"
#include "tools/simulate.h"

enum { CORES = ADAPT_OWN_OPTIONS, FORK, CALIBRATED };
enum { MOST_MACHINES = 16 };

static const enum adapt_policy policies[] = {
    ADAPT_POLICY_OFF,  ADAPT_POLICY_STATIC, ADAPT_POLICY_RUNTIME,
    ADAPT_POLICY_F2T,  ADAPT_POLICY_MRT,    ADAPT_POLICY_SMRT,
    ADAPT_POLICY_MRTR, ADAPT_POLICY_SMRTR,  ADAPT_POLICY_AUTO};
enum { POLICIES = sizeof policies / sizeof *policies };

static const struct argp_option options[] = {
    {"workload", ADAPT_WORKLOAD_OPTION, "NAME", 0,
     "applu, hydro2d, mgrid, su2cor, swim, multigrid, shrinking, mixed, phases "
     "or disturbed; may be repeated (default: all)",
     0},
    {"cores", CORES, "N", 0,
     "From 2 to 256; may be repeated (default: each power of two)", 0},
    {"fork", FORK, "NS", 0,
     "What a fork and join of two threads costs (default: 1000)", 0},
    {"calibrated", CALIBRATED, nullptr, 0,
     "Give auto a machine file too; the published policies always have one", 0},
    {0},
};

struct request {
  struct adapt_replay_options replay;
  uint32_t cores[MOST_MACHINES], machines, fork_ns;
  bool calibrated;
};

// Means of the logarithms of the ratios. The last row is of all workloads.
struct results {
  unsigned rows;
  const char *name[ADAPT_TRACES + 1];
  double log_ratio[ADAPT_TRACES + 1][POLICIES][MOST_MACHINES];
};

static error_t parse(int key, char *text, struct argp_state *state) {
  struct request *request = state->input;
  switch (key) {
  case CORES:
    if (request->machines >= MOST_MACHINES)
      argp_error(state, "--cores: at most %d machines", MOST_MACHINES);
    else
      request->cores[request->machines++] =
          adapt_whole_argument(state, "--cores", text, 2, 256);
    break;
  case FORK:
    request->fork_ns =
        adapt_whole_argument(state, "--fork", text, 100, 1000000);
    break;
  case CALIBRATED:
    request->calibrated = true;
    break;
  default:
    return adapt_parse_replay_option(&request->replay, key, text, state);
  }
  return 0;
}

static void run_once(const struct request *request, unsigned workload,
                     uint32_t seed, double log_ratio[POLICIES][MOST_MACHINES]) {
  struct adapt_trace trace;
  adapt_make_trace(&trace, workload, seed, request->replay.noise / 100.0);
  for (unsigned at = 0; at < request->machines; at++) {
    struct adapt_modelled_machine machine = {request->cores[at],
                                             request->fork_ns};
    struct adapt_calibration measured = adapt_calibrate_model(machine, seed);
    double oracle = adapt_oracle_ns(machine, &trace);
    for (unsigned i = 0; i < POLICIES; i++) {
      bool calibrated = request->calibrated || policies[i] != ADAPT_POLICY_AUTO;
      double ns = adapt_replay_ns(machine, &trace, policies[i],
                                  calibrated ? &measured : nullptr);
      log_ratio[i][at] += log(ns / oracle) / request->replay.runs;
    }
  }
  free(trace.entry);
}

static void run_request(const struct request *request,
                        struct results *results) {
  for (unsigned workload = 0; workload < ADAPT_TRACES; workload++) {
    if (!adapt_is_chosen(&request->replay, workload))
      continue;
    for (uint32_t run = 0; run < request->replay.runs; run++)
      run_once(request, workload, request->replay.seed + run,
               results->log_ratio[results->rows]);
    results->name[results->rows++] = adapt_trace_names[workload];
  }
  unsigned count = results->rows;
  if (count == 1)
    return;
  for (unsigned row = 0; row < count; row++)
    for (unsigned i = 0; i < POLICIES; i++)
      for (unsigned at = 0; at < request->machines; at++)
        results->log_ratio[count][i][at] +=
            results->log_ratio[row][i][at] / count;
  results->name[results->rows++] = "geometric mean";
}

static double excess_percent(double log_ratio) {
  return 100 * expm1(log_ratio);
}

static void print_results(FILE *out, const struct request *request,
                          const struct results *results, const char *settings) {
  fprintf(out, "Simulated time over the oracle's, in percent: %s\n", settings);
  for (unsigned row = 0; row < results->rows; row++) {
    fprintf(out, "\n%s\ncores", results->name[row]);
    for (unsigned i = 0; i < POLICIES; i++)
      fprintf(out, " %8s", adapt_policy_name(policies[i]));
    for (unsigned at = 0; at < request->machines; at++) {
      fprintf(out, "\n%5u", request->cores[at]);
      for (unsigned i = 0; i < POLICIES; i++)
        fprintf(out, " %8.1f", excess_percent(results->log_ratio[row][i][at]));
    }
    fputc('\n', out);
  }
}

static void plot_results(FILE *out, const struct request *request,
                         const struct results *results, const char *settings) {
  static double x[MOST_MACHINES], y[ADAPT_TRACES + 1][POLICIES][MOST_MACHINES];
  struct adapt_series series[ADAPT_TRACES + 1][POLICIES];
  struct adapt_chart charts[ADAPT_TRACES + 1];
  for (unsigned row = 0; row < results->rows; row++) {
    for (unsigned i = 0; i < POLICIES; i++) {
      for (unsigned at = 0; at < request->machines; at++) {
        x[at] = log2(request->cores[at]);
        y[row][i][at] = excess_percent(results->log_ratio[row][i][at]);
      }
      series[row][i] =
          (struct adapt_series){.name = adapt_policy_name(policies[i]),
                                .x = x,
                                .y = y[row][i],
                                .count = request->machines,
                                .emphasised = policies[i] == ADAPT_POLICY_AUTO};
    }
    charts[row] = (struct adapt_chart){.title = results->name[row],
                                       .x_label = "log2 of the cores",
                                       .y_label = "% over the oracle",
                                       .series = series[row],
                                       .count = POLICIES,
                                       .y_limit = 100};
  }
  adapt_write_plot(out, &(struct adapt_plot){.title = "Simulated policies",
                                             .subtitle = settings,
                                             .charts = charts,
                                             .count = results->rows,
                                             .columns = 3});
}

int adapt_simulate_policy(int argc, char **argv) {
  static const struct argp argp = {
      .options = options,
      .parser = parse,
      .doc = "Replay workloads through the policies on modelled machines, and "
             "compare each with an oracle that knows every entry's time.",
      .children = adapt_replay_children};
  struct request request = {.replay.names = adapt_trace_names, .fork_ns = 1000};
  adapt_parse_arguments(&argp, argc, argv, &request);
  if (!request.machines)
    for (uint32_t cores = 2; cores <= 256; cores *= 2)
      request.cores[request.machines++] = cores;
  char settings[128];
  snprintf(settings, sizeof settings, "fork %u ns", request.fork_ns);
  adapt_describe_runs(&request.replay, settings, sizeof settings);

  FILE *plot =
      request.replay.plot ? adapt_open_output(request.replay.plot) : nullptr;
  struct results results = {0};
  run_request(&request, &results);
  if (plot) {
    plot_results(plot, &request, &results, settings);
    adapt_close_output(plot, request.replay.plot);
  }
  print_results(adapt_tables_beside(plot), &request, &results, settings);
  return EXIT_SUCCESS;
}
