// Proves that a region's result does not depend on how its work is divided.
//
// One thread that runs the whole body does what the team could have done in
// lock step: all threads run each stretch of replicated code together, and then
// the iterations of a construct run in order. That holds if replicated code
// changes nothing shared, and if no private state tells a thread which
// iterations it has run. Callees' dependence on the thread is for Effects.h.
//
// The proof needs the shape that the front end gave the constructs, so it runs
// before the optimiser, and leaves its verdict on the body as an attribute.
#ifndef ADAPT_PASS_OMP_PARTITION_H
#define ADAPT_PASS_OMP_PARTITION_H

#include "pass/omp/AnalysisCopy.h"
#include "pass/omp/Obstacle.h"

namespace adapt {

std::optional<Obstacle>
findPartitionObstacle(llvm::Function &Body, const FunctionSet &ConstructUsers,
                      llvm::FunctionAnalysisManager &FAM);

/// Leaves that verdict on the body.
void judgePartition(llvm::Function &Body, const FunctionSet &ConstructUsers,
                    llvm::FunctionAnalysisManager &FAM);

bool wasJudged(const llvm::Function &F);

/// Empty only if the proof was made.
std::optional<Obstacle> partitionObstacle(const llvm::Function &Body);

} // namespace adapt

#endif
