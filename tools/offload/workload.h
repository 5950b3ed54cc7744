// Seeded sequences of one target region's entries, with the truth about each.
#ifndef ADAPT_TOOLS_OFFLOAD_WORKLOAD_H
#define ADAPT_TOOLS_OFFLOAD_WORKLOAD_H

#include "cost-model/plan.h"

enum { ADAPT_TARGET_WORKLOADS = 11, ADAPT_HOST_CORES = 8 };

struct adapt_target_entry {
  struct adapt_entry_facts facts;     // what the policy is told
  double serial_ns, parallel_ns;      // of the loop alone, on the host
  double misreading, interruption_ns; // of a measurement
  bool device_busy;                   // with another process
};

struct adapt_target_trace {
  struct adapt_target_entry *entry; // the owner frees it
  uint32_t count;
  double launch_ns;
};

// Ends with a null.
extern const char *const adapt_target_workloads[ADAPT_TARGET_WORKLOADS + 1];

// `noise` is the deviation of a measurement's logarithm.
struct adapt_target_trace adapt_make_target_trace(unsigned which,
                                                  uint32_t entries,
                                                  uint32_t seed, double noise);

#endif
