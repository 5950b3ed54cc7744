#include "pass/pipeline/Pinning.h"

#include "pass/Versions.h"
#include "pass/pipeline/Body.h"

using namespace llvm;

namespace adapt {

void addFence(IRBuilderBase &B, Value *Operand) {
  addSchedulingBoundary(B, Operand);
}

/// A volatile access is not paired, but neither is it interleaved or split
/// well.
void keepApart(Instruction &Copy, const Instruction &Original) {
  if (auto *Update = dyn_cast<GetElementPtrInst>(&Copy);
      Update && any_of(Original.users(), IsaPred<GetElementPtrInst, PHINode>))
    keepApart(*Update);
  if (!isa<LoadInst, StoreInst>(Copy) ||
      !fitsOneRegister(getLoadStoreType(&Copy)) || isShuffled(Original))
    return;
  if (auto *Load = dyn_cast<LoadInst>(&Copy))
    Load->setVolatile(true);
  else
    cast<StoreInst>(Copy).setVolatile(true);
}

/// Instruction selection takes a constant that is cast to its own type as one
/// like no other.
void keepApart(GetElementPtrInst &Update) {
  auto *Bytes =
      dyn_cast<ConstantInt>(Update.getOperand(Update.getNumOperands() - 1));
  if (Bytes && Update.getNumIndices() == 1 &&
      Update.getSourceElementType()->isIntegerTy(8))
    Update.setOperand(
        1, new BitCastInst(Bytes, Bytes->getType(), "", Update.getIterator()));
}

Value *hideInduction(Value *Next, const BasicBlock &Loop) {
  auto *Update = dyn_cast<Instruction>(Next);
  if (!Update || Update->getParent() != &Loop ||
      !isa<GetElementPtrInst, AddOperator>(Next))
    return Next;
  return new FreezeInst(Next, "", std::next(Update->getIterator()));
}

} // namespace adapt
