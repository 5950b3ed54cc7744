// Puts a pipeline beside its loop, which stays as it is for the entries that
// are too short or whose arrays overlap:
//
//     preheader ── setup ── prologue ── kernel ── epilogue ── remainder
//         └──────────┴── the original loop ── exit ── done ───┴───┘
#ifndef ADAPT_PASS_PIPELINE_VERSIONING_H
#define ADAPT_PASS_PIPELINE_VERSIONING_H

#include "cost-model/loop/choice.h"
#include "pass/pipeline/Graph.h"

#include "llvm/IR/Dominators.h"

namespace adapt {

/// Keeps the analyses up to date.
void addPipeline(const Graph &G, const adapt_loop_plan &Plan, bool Pinned,
                 llvm::DominatorTree &DT, llvm::LoopInfo &LI);

} // namespace adapt

#endif
