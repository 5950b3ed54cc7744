// Proves that a reduction gives the same result however its terms are divided
// among threads. The clause is not trusted: the loop must do nothing with the
// private copy but apply the combiner's own associative, commutative operator.
#ifndef ADAPT_PASS_OMP_REDUCTIONS_H
#define ADAPT_PASS_OMP_REDUCTIONS_H

#include "pass/omp/Zones.h"

#include "llvm/IR/Instructions.h"

namespace adapt {

class Reductions {
public:
  Reductions(llvm::Function &F, const Zones &Z);

  /// Tries the proof for one store of a combiner.
  bool prove(llvm::StoreInst &Merge);

  /// Whether the value is a private copy, or a partial result, of a proved one.
  bool owns(const llvm::Value *V) const { return Owned.contains(V); }

private:
  const Zones &Z;
  /// Values computed from what an earlier iteration left behind.
  llvm::SmallPtrSet<const llvm::Value *, 32> Stateful;
  llvm::SmallPtrSet<const llvm::Value *, 32> Owned;
};

} // namespace adapt

#endif
