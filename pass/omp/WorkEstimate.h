// Emits the static work estimate W(n) of a serial clone, with its trip counts
// evaluated before the region is entered.
#ifndef ADAPT_PASS_OMP_WORKESTIMATE_H
#define ADAPT_PASS_OMP_WORKESTIMATE_H

#include "cost-model/work.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PassManager.h"

namespace adapt {

struct WorkEstimate {
  /// A saturating 64-bit count, in the units of cost-model/work.h.
  llvm::Value *Work;
  /// For the user: n is a count known on entry, ? one that is not.
  std::string Formula;
  /// Whether there is no ?.
  bool Bounded = true;
  /// Whether any loop is inside another.
  bool Nested = false;
  /// Of one iteration of each innermost loop, added up; 0 without a loop.
  uint32_t IterationWork = 0;
};

WorkEstimate emitWorkEstimate(llvm::Function &Clone,
                              llvm::ArrayRef<llvm::Value *> Arguments,
                              const adapt_operation_costs &Costs,
                              llvm::IRBuilderBase &B,
                              llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
