// Keeps the back end from undoing a kernel's order. Its scheduler knows nothing
// of what the previous pass left in flight, and its peepholes move instructions
// in order to merge them. None of these devices costs an instruction.
#ifndef ADAPT_PASS_PIPELINE_PINNING_H
#define ADAPT_PASS_PIPELINE_PINNING_H

#include "llvm/IR/IRBuilder.h"

namespace adapt {

/// Nothing is scheduled across a fence. It is hoisted out of a loop in which
/// its operand does not change.
void addFence(llvm::IRBuilderBase &B, llvm::Value *Operand);

/// Keeps the inserted copy of a body's instruction from being merged with
/// another.
void keepApart(llvm::Instruction &Copy, const llvm::Instruction &Original);

/// Keeps the addition of a constant to a pointer from being merged with
/// another.
void keepApart(llvm::GetElementPtrInst &Update);

/// Hides a phi's next value from strength reduction.
llvm::Value *hideInduction(llvm::Value *Next, const llvm::BasicBlock &Loop);

} // namespace adapt

#endif
