// Runs a trace on a modelled host and device, through the runtime's lanes.
#ifndef ADAPT_TOOLS_OFFLOAD_REPLAY_H
#define ADAPT_TOOLS_OFFLOAD_REPLAY_H

#include "tools/offload/workload.h"

struct adapt_modelled_device {
  double link;  // in GB/s
  double speed; // over that of all the host's cores
};

enum adapt_placement {
  ADAPT_ALWAYS_HOST,
  ADAPT_ALWAYS_DEVICE,
  ADAPT_PLACED_BY_POLICY,
  ADAPT_PLACEMENTS
};

// The time over that of an oracle, which runs each entry on its faster side and
// pays for no decision and no cold start.
double adapt_placement_ratio(struct adapt_modelled_device device,
                             const struct adapt_target_trace *trace,
                             enum adapt_placement placement);

#endif
