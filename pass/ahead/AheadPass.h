// Gives loops with indirect accesses a version that prefetches them, and leaves
// the choice of version and distance to the runtime. For each loop it
//   1. finds the addresses that a later iteration will use (Slices, Targets),
//   2. checks that every iteration is sure to run (Refusal), and whether the
//      loop is one row of a sparse matrix (SparseRows),
//   3. copies the loop twice, to run long entries in chunks (Chunks),
//   4. adds the prefetches to one copy (Prefetches).
//
// It runs before the vectoriser, so that the plain copy is optimised like the
// original, and after adapt-omp has made its clones and summaries.
#ifndef ADAPT_PASS_AHEAD_AHEADPASS_H
#define ADAPT_PASS_AHEAD_AHEADPASS_H

#include "pass/Runtime.h"

namespace adapt {

struct AheadPass : llvm::PassInfoMixin<AheadPass> {
  explicit AheadPass(RuntimeNames Names) : Names(Names) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM) const;

private:
  RuntimeNames Names;
};

} // namespace adapt

#endif
