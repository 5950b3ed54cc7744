// Emits the static work estimate W(n) of a serial clone, with its trip counts
// evaluated before the region is entered.
#ifndef ADAPT_PASS_OMP_WORKESTIMATE_H
#define ADAPT_PASS_OMP_WORKESTIMATE_H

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
};

WorkEstimate emitWorkEstimate(llvm::Function &Clone,
                              llvm::ArrayRef<llvm::Value *> Arguments,
                              llvm::IRBuilderBase &B,
                              llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
