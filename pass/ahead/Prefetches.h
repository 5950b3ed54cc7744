// Writes the slices of a loop's targets, for later iterations, into its copy.
//
// The last level is prefetched one distance ahead, and each level before it one
// distance further, so that a slice's own loads hit the cache.
#ifndef ADAPT_PASS_AHEAD_PREFETCHES_H
#define ADAPT_PASS_AHEAD_PREFETCHES_H

#include "pass/ahead/Targets.h"

#include "llvm/Transforms/Utils/ValueMapper.h"

namespace adapt {

/// Map leads from L to the copy. Steps has the values of the Slicer's. They and
/// Distance are available at Setup, which dominates the copy.
void addPrefetches(const llvm::Loop &L, const Targets &Found,
                   const llvm::DenseMap<llvm::Value *, llvm::Value *> &Steps,
                   const llvm::ValueToValueMapTy &Map, llvm::Value *Distance,
                   llvm::Instruction *Setup);

} // namespace adapt

#endif
