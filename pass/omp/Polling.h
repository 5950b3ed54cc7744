// Finds the loops that may wait for another thread.
#ifndef ADAPT_PASS_OMP_POLLING_H
#define ADAPT_PASS_OMP_POLLING_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PassManager.h"

namespace adapt {

/// From an instruction to its adapt_call bits.
using Circumstances = llvm::DenseMap<const llvm::Instruction *, unsigned>;

/// The adapt_call bits of whatever the loop reads from other threads.
unsigned
judgeLoop(const llvm::Loop &L,
          const llvm::SmallPtrSetImpl<const llvm::BasicBlock *> &Doomed,
          const Circumstances &Locked, llvm::FunctionAnalysisManager &FAM);

/// Sources are the instructions that may see another thread's progress. Marks
/// those that are in a loop whose exit may depend on them. Expects the
/// marks for locks to be there.
void markPolled(llvm::Function &F, llvm::ArrayRef<llvm::Instruction *> Sources,
                llvm::FunctionAnalysisManager &FAM, Circumstances &Marks);

} // namespace adapt

#endif
