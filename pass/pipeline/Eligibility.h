// Which loops can be pipelined at all.
#ifndef ADAPT_PASS_PIPELINE_ELIGIBILITY_H
#define ADAPT_PASS_PIPELINE_ELIGIBILITY_H

#include "pass/Arithmetic.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

namespace adapt {

/// The limit on a loop as LLVM has vectorised and unrolled it.
constexpr unsigned MostLoopInstructions = 400;

/// Why a loop is left: a remark's name and text.
struct Refusal {
  llvm::StringRef Name;
  std::string Reason;
};

/// Whether LLVM made the loop for the last few iterations of another.
bool isLeftOver(const llvm::Loop &L, llvm::ScalarEvolution &SE);

std::optional<Refusal> findObstacle(const llvm::Loop &L,
                                    llvm::ScalarEvolution &SE,
                                    Arithmetic &Rounding);

/// A quick test, without any analysis, for a block that loops and might load
/// what it has stored.
bool mayRecurThroughMemory(const llvm::BasicBlock &Block);

} // namespace adapt

#endif
