// `adapt calibrate`: the options, the time budget and the warnings.
#include "cost-model/trial.h"
#include "runtime/clock.h"
#include "runtime/cores.h"
#include "tools/calibrate/machine_file.h"
#include "tools/calibrate/operations.h"
#include "tools/calibrate/progress.h"
#include "tools/calibrate/summary.h"
#include "tools/calibrate/team.h"
#include "tools/calibrate/team_sizes.h"
#include "tools/command.h"
#include "tools/output.h"

#include <error.h>

enum { OUTPUT = 'o', SECONDS = 's', THREADS = 't' };
enum { NS_PER_SECOND = 1000000000, MOST_THREADS = 1024 };

struct request {
  const char *path;
  uint32_t seconds;
  struct adapt_team_sizes sizes;
};

static void add_sizes(struct argp_state *state, char *list) {
  struct request *request = state->input;
  for (const char *item; (item = strsep(&list, ","));)
    if (!adapt_add_team_size(
            &request->sizes,
            adapt_whole_argument(state, "--threads", item, 2, MOST_THREADS)))
      argp_error(state, "--threads: more than %d sizes", ADAPT_MOST_TEAMS);
}

static error_t parse(int key, char *text, struct argp_state *state) {
  struct request *request = state->input;
  if (key == OUTPUT && !*text)
    argp_error(state, "--output: '' is not a file's name");
  else if (key == OUTPUT)
    request->path = text;
  else if (key == SECONDS)
    request->seconds = adapt_whole_argument(state, "--seconds", text, 1, 3600);
  else if (key == THREADS)
    add_sizes(state, text);
  else if (key == ARGP_KEY_ARG)
    argp_error(state, "unexpected argument '%s'", text);
  else
    return ARGP_ERR_UNKNOWN;
  return 0;
}

static const struct argp_option options[] = {
    {"output", OUTPUT, "FILE", 0,
     "The machine file, or - for standard output (adapt-machine.json)", 0},
    {"seconds", SECONDS, "N", 0, "Measure for at most this long (20)", 0},
    {"threads", THREADS, "N,...", 0,
     "The team sizes (from 2 to the number of usable cores)", 0},
    {0},
};

static const struct argp argp = {
    .options = options,
    .parser = parse,
    .doc = "Measures this machine, and writes a file for -mllvm "
           "-adapt-machine.\v"
           "An existing machine file keeps its name and core. ADAPT_COUNTER "
           "names the event to count besides CPU time. OMP_* and KMP_* "
           "settings are ignored."};

static void choose_counter(struct adapt_counter *counter) {
  const char *event = getenv("ADAPT_COUNTER");
  if (!event || !*event) {
    adapt_choose_counter(counter, ADAPT_INSTRUCTIONS);
  } else if (strcasecmp(event, ADAPT_CPU_TIME_NAME) != 0) {
    const char *cause = adapt_choose_counter(counter, event);
    if (cause)
      error(EXIT_FAILURE, 0, "cannot use ADAPT_COUNTER=%s: %s", event, cause);
  }
}

// Returns the share of their cores' time that the teams got. Workers spin, so
// that is all of it on a quiet machine.
static double measure_teams(struct adapt_scatter *teams,
                            const struct adapt_team_sizes *sizes,
                            const struct adapt_setup *setup, uint64_t end) {
  uint64_t used = adapt_read_clock(CLOCK_PROCESS_CPUTIME_ID), offered = 0;
  // By rising size, so that no worker spins outside the team.
  for (uint32_t i = 0; i < sizes->count; i++) {
    uint32_t threads = sizes->threads[i];
    uint64_t start = adapt_now();
    uint64_t budget = (end - adapt_least(start, end)) / (sizes->count - i);
    adapt_show_next_team(threads);
    const char *cause =
        adapt_measure_team(&teams[i], setup, threads, start + budget);
    if (cause) {
      adapt_end_progress();
      error(EXIT_FAILURE, 0, "cannot measure %u threads: %s", threads, cause);
    }
    offered += (adapt_now() - start) * adapt_least(threads, setup->cores);
  }
  used = adapt_read_clock(CLOCK_PROCESS_CPUTIME_ID) - used;
  return (double)used / (double)offered;
}

static void warn_of_doubts(const struct adapt_scatter *teams, size_t count,
                           uint32_t cores, double share) {
  enum { ENOUGH_ROUNDS = 4 };
  if (teams[count - 1].costs.threads > cores)
    error(0, 0, "warning: some teams have more threads than the %u usable %s",
          cores, cores == 1 ? "core" : "cores");
  if (share < 0.9)
    error(0, 0,
          "warning: the machine was busy, and the teams got %d%% of their "
          "cores' time; calibrate again when it is quiet",
          (int)(100 * share));
  size_t hurried = 0;
  for (size_t i = 0; i < count; i++)
    hurried += teams[i].rounds < ENOUGH_ROUNDS;
  if (hurried)
    error(0, 0,
          "warning: too few samples for %zu of %zu team sizes; raise --seconds",
          hurried, count);
}

int main(int argc, char **argv) {
  argp_program_version = "adapt " ADAPT_VERSION;
  argp_err_exit_status = ADAPT_EXIT_USAGE;
  if (atexit(adapt_close_stdout))
    return EXIT_FAILURE;
  struct request request = {.path = "adapt-machine.json", .seconds = 20};
  adapt_parse_arguments(&argp, argc, argv, &request);
  adapt_check_destination(request.path);

  adapt_forget_openmp_settings();
  struct adapt_setup setup = {.cores = adapt_usable_cores(true)};
  choose_counter(&setup.counter);
  if (!request.sizes.count)
    request.sizes = adapt_usual_team_sizes(setup.cores);
  size_t count = request.sizes.count;
  if (!count)
    error(EXIT_FAILURE, 0,
          "nothing to calibrate: this process can use only one core%s, so no "
          "team can pay off",
          adapt_quota_binds() ? " under its CPU quota" : "");

  static struct adapt_scatter teams[ADAPT_MOST_TEAMS];
  uint64_t start = adapt_now();
  uint64_t budget = (uint64_t)request.seconds * NS_PER_SECOND;
  adapt_start_progress(request.sizes.count, request.seconds);
  adapt_fill_arrays();
  setup.operations = adapt_measure_operations(start + budget / 10);
  double share = measure_teams(teams, &request.sizes, &setup, start + budget);
  adapt_end_progress();

  adapt_write_machine_file(request.path, &setup, teams, count);
  adapt_print_summary(request.path, &setup, teams, count);
  fflush(stdout);
  warn_of_doubts(teams, count, setup.cores, share);
  return EXIT_SUCCESS;
}
