// Computes values of a function ahead of time, from its arguments and from
// memory as it is on entry. The code that it emits has no branches, cannot
// trap, and reads only what is known to be there or what the function would
// read.
#ifndef ADAPT_PASS_OMP_ENTRYVALUES_H
#define ADAPT_PASS_OMP_ENTRYVALUES_H

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {
class AAResults;
class PostDominatorTree;
} // namespace llvm

namespace adapt {

/// Every method returns null for what it cannot compute.
class EntryValues {
public:
  /// Arguments may be null. If Outermost, nothing runs between the emitted code
  /// and the function's start.
  EntryValues(llvm::Function &F, llvm::ArrayRef<llvm::Value *> Arguments,
              bool Outermost, llvm::IRBuilderBase &B,
              llvm::FunctionAnalysisManager &FAM);

  /// What the value is, unless a store through some other pointer changes it.
  llvm::Value *likely(llvm::Value *V) { return value(V, /*Certain=*/false); }

  /// With each enclosing loop at its first or at its last iteration.
  llvm::Value *likely(const llvm::SCEV *S, bool AtEnd);

  /// The loop's backedge-taken count or a bound on it; may be CouldNotCompute.
  const llvm::SCEV *turnsOf(const llvm::Loop &L);

private:
  llvm::Value *value(llvm::Value *V, bool Certain);
  llvm::Value *compute(llvm::Instruction &I, bool Certain);
  llvm::Value *load(llvm::LoadInst &Load, bool Certain);
  llvm::Value *merge(llvm::PHINode &Phi, bool Certain);
  llvm::Value *reached(llvm::BasicBlock *BB);
  llvm::Value *taken(llvm::BasicBlock *From, llvm::BasicBlock *To);
  llvm::Value *combine(const llvm::SCEV *S, bool AtEnd);
  llvm::Value *nonZero(llvm::Value *Divisor);

  llvm::SmallVector<llvm::Value *> Arguments;
  bool Outermost;
  llvm::IRBuilderBase &B;
  llvm::Function &F;
  llvm::FunctionAnalysisManager &FAM;
  llvm::DominatorTree &DT;
  llvm::LoopInfo &LI;
  llvm::ScalarEvolution &SE;
  /// Values, blocks and expressions, each with its method's flag.
  llvm::DenseMap<std::pair<const void *, unsigned>, llvm::Value *> Known;
  unsigned Depth = 0;
};

} // namespace adapt

#endif
