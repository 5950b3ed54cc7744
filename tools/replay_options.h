// The options that the simulators share.
#ifndef ADAPT_TOOLS_REPLAY_OPTIONS_H
#define ADAPT_TOOLS_REPLAY_OPTIONS_H

#include "tools/command.h"

// Keys from ADAPT_OWN_OPTIONS up are free. Each simulator lists --workload
// itself, with its names.
enum { ADAPT_WORKLOAD_OPTION = 256, ADAPT_OWN_OPTIONS = 300 };

struct adapt_replay_options {
  const char *const *names; // of the workloads; the caller sets it
  unsigned workloads;       // a bit set; empty for all
  uint32_t noise, seed, runs;
  const char *plot;
};

// The options that have the same help everywhere, as an argp's children.
extern const struct argp_child adapt_replay_children[];
// The same without --noise.
extern const struct argp_child adapt_run_children[];

// For a parser to call with the keys that it does not know.
error_t adapt_parse_replay_option(struct adapt_replay_options *options, int key,
                                  const char *text, struct argp_state *state);

static inline bool adapt_is_chosen(const struct adapt_replay_options *options,
                                   unsigned workload) {
  return !options->workloads || options->workloads >> workload & 1;
}

// Appends the noise and the seeds to `text`.
void adapt_describe_runs(const struct adapt_replay_options *options, char *text,
                         size_t size);

#endif
