// Why a loop with an indirect access gets no look-ahead.
#ifndef ADAPT_PASS_AHEAD_REFUSAL_H
#define ADAPT_PASS_AHEAD_REFUSAL_H

#include "llvm/Analysis/LoopInfo.h"

namespace adapt {

/// The size of the largest loop that is copied, with its inner loops.
constexpr unsigned MostCopiedInstructions = 400;

/// docs/remarks/look-ahead.md lists these.
enum class Refusal : uint8_t {
  None,
  // Of one access.
  StaysInCache,
  UncertainIndex,
  IndexOverwritten,
  // Of the loop.
  LookAheadDisabled,
  ColdOrSmallCode,
  Sanitized,
  Freestanding,
  NoLoopRuntime,
  TooLargeToCopy,
  UnknownLength,
  FewIterations,
  MayNotFinish,
  Synchronises,
  RoundingMayDiffer,
};

llvm::StringRef nameOf(Refusal Why);
std::string explain(Refusal Why);

unsigned instructionsIn(const llvm::Loop &L);

/// None if copies of L may run in its place, and may count on every iteration
/// that is left being run.
Refusal checkLoop(llvm::Loop &L, llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
