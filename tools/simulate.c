#include "tools/simulate.h"

#include "tools/command.h"

static const struct adapt_command simulators[] = {
    {"alloc", "Compare ways to share processors between jobs",
     adapt_simulate_alloc},
    {"offload", "Compare ways to choose between host and device",
     adapt_simulate_offload},
    {"policy", "Compare ways to choose between serial and parallel",
     adapt_simulate_policy},
    {0},
};

int adapt_simulate(int argc, char **argv) {
  return adapt_run_command(
      simulators, "Run Adapt's decisions on a modelled machine.", argc, argv);
}
