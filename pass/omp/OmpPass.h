// adapt-omp, in two parts. The first judges each region's partition while it
// still has the front end's shape. The second runs after inlining and before
// vectorisation: callees are then in their simplest form, the parallel version
// has been optimised exactly as in a stock build, and a clone starts from the
// same arithmetic.
#ifndef ADAPT_PASS_OMP_OMPPASS_H
#define ADAPT_PASS_OMP_OMPPASS_H

#include "pass/Runtime.h"

namespace adapt {

struct JudgePartitionsPass : llvm::PassInfoMixin<JudgePartitionsPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &MAM);
  static bool isRequired() { return true; }
};

struct OmpPass : llvm::PassInfoMixin<OmpPass> {
  explicit OmpPass(RuntimeSource Source) : Source(Source) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM) const;
  static bool isRequired() { return true; }

private:
  RuntimeSource Source;
};

} // namespace adapt

#endif
