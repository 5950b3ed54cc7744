// Runs a trace through the runtime's own lanes and policies.
#ifndef ADAPT_TOOLS_POLICY_REPLAY_H
#define ADAPT_TOOLS_POLICY_REPLAY_H

#include "cost-model/policy.h"
#include "tools/policy/machine.h"

// The trace's time, with what the policy spends on deciding and measuring.
// `policy` is `off` or one that learns. `calibration` may be null.
double adapt_replay_ns(struct adapt_modelled_machine machine,
                       const struct adapt_trace *trace,
                       enum adapt_policy policy,
                       const struct adapt_calibration *calibration);

#endif
