// Finds the loops that may wait for another thread.
#ifndef ADAPT_PASS_OMP_POLLING_H
#define ADAPT_PASS_OMP_POLLING_H

#include "llvm/IR/Instruction.h"
#include "llvm/IR/PassManager.h"

namespace adapt {

/// From an instruction to its adapt_call bits.
using Circumstances = llvm::DenseMap<const llvm::Instruction *, unsigned>;

/// Sources are the instructions that may see another thread's progress. Marks
/// those that are in a loop whose exit may depend on them.
void markPolled(llvm::Function &F, llvm::ArrayRef<llvm::Instruction *> Sources,
                llvm::FunctionAnalysisManager &FAM, Circumstances &Marks);

} // namespace adapt

#endif
