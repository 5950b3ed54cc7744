// A modelled machine: what an entry truly takes on a team of any size.
#ifndef ADAPT_TOOLS_POLICY_MACHINE_H
#define ADAPT_TOOLS_POLICY_MACHINE_H

#include "cost-model/calibration.h"
#include "tools/policy/trace.h"

struct adapt_modelled_machine {
  uint32_t cores;
  double fork_ns; // of two threads
};

// With a team of that size at hand; serially for one thread.
double adapt_entry_ns(struct adapt_modelled_machine machine,
                      const struct adapt_traced_site *site,
                      const struct adapt_traced_entry *entry, uint32_t threads);

// What a fork costs on top, if the last one had another size.
double adapt_resize_ns(struct adapt_modelled_machine machine, uint32_t from,
                       uint32_t to);

// What `adapt calibrate` would find for a team of all the cores.
struct adapt_calibration
adapt_calibrate_model(struct adapt_modelled_machine machine, uint32_t seed);

// The least time in which the trace can run: with every entry's time known in
// advance, and for each the best of serial and of all, half, a quarter... of
// the cores.
double adapt_oracle_ns(struct adapt_modelled_machine machine,
                       const struct adapt_trace *trace);

#endif
