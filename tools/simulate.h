// `adapt simulate`, whose subcommands each drive one part of the cost model.
#ifndef ADAPT_TOOLS_SIMULATE_H
#define ADAPT_TOOLS_SIMULATE_H

int adapt_simulate(int argc, char **argv);
int adapt_simulate_alloc(int argc, char **argv);
int adapt_simulate_offload(int argc, char **argv);
int adapt_simulate_policy(int argc, char **argv);

#endif
