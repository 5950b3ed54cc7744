// The loop as the back end would compile it without Adapt.
#ifndef ADAPT_PASS_PIPELINE_ORIGINAL_H
#define ADAPT_PASS_PIPELINE_ORIGINAL_H

#include "pass/pipeline/Memory.h"
#include "pass/pipeline/Nodes.h"

namespace adapt {

/// A graph of single machine instructions, which the back end's scheduler is
/// free to interleave. It errs on the quick side, so that a kernel which beats
/// it is no loss.
std::unique_ptr<adapt_graph> originalGraph(const Body &Loop, const Nodes &Parts,
                                           const MemoryPlan &Ties);

} // namespace adapt

#endif
