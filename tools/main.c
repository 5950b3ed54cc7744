#include "tools/calibrate/launch.h"
#include "tools/command.h"
#include "tools/output.h"
#include "tools/report/report.h"
#include "tools/simulate.h"
#include "tools/top.h"

#include <errno.h>
#include <stdlib.h>

static const struct adapt_command commands[] = {
    {"calibrate", "Measure this machine for -adapt-machine", adapt_calibrate},
    {"report", "Show what Adapt decided, and what it saved", adapt_report},
    {"simulate", "Run Adapt's decisions on a modelled machine", adapt_simulate},
    {"top", "Show who holds which cores", adapt_top},
    {0},
};

int main(int argc, char **argv) {
  argp_program_version = "adapt " ADAPT_VERSION;
  argp_err_exit_status = ADAPT_EXIT_USAGE;
  // Messages then start alike, whatever the path to the program.
  argv[0] = program_invocation_name = program_invocation_short_name;
  // argp exits by itself after --help.
  if (atexit(adapt_close_stdout))
    return EXIT_FAILURE;
  return adapt_run_command(commands,
                           "Tools for the Adapt plugin and its runtime.\v"
                           "The exit status is 0 on success, 1 on failure and "
                           "2 for a bad argument.",
                           argc, argv);
}
