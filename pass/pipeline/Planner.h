// Finds the best plan for one loop, among the graphs that it can be seen as.
#ifndef ADAPT_PASS_PIPELINE_PLANNER_H
#define ADAPT_PASS_PIPELINE_PLANNER_H

#include "cost-model/loop/choice.h"
#include "pass/pipeline/Graph.h"
#include "pass/pipeline/PipelinePass.h"

namespace adapt {

struct Decision {
  std::unique_ptr<Graph> Chosen;
  adapt_loop_plan Plan{};
  adapt_pace Original{};
  bool Scheduled = false; // or only rid of loads
};

Decision planLoop(const Body &Loop, const Nodes &Parts, const Memory &Accesses,
                  const PipelineOptions &Options, bool InOrder);

} // namespace adapt

#endif
