#include "pass/omp/ChunkedLoops.h"

#include "pass/omp/KnownCalls.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr StringLiteral Claim = "llvm.loop.parallel_accesses";

bool startsChunkedLoop(const Instruction &I) {
  return roleOf(&I) == Role::StaticInit &&
         scheduleOf(cast<CallBase>(I)) == Schedule::RoundRobin;
}

bool claimsPrivateMemory(const Instruction &I) {
  const Value *Address = getLoadStorePointerOperand(&I);
  if (!Address || !I.hasMetadata(LLVMContext::MD_access_group))
    return false;
  const auto *Variable = dyn_cast<AllocaInst>(getUnderlyingObject(Address));
  return Variable && !isAllocaPromotable(Variable);
}

} // namespace

bool dropFalseParallelism(Module &M) {
  bool Changed = false;
  for (Function &F : M) {
    if (none_of(instructions(F), claimsPrivateMemory) ||
        none_of(instructions(F), startsChunkedLoop))
      continue;
    for (BasicBlock &Block : F) {
      Instruction *End = Block.getTerminator();
      MDNode *Hints = End->getMetadata(LLVMContext::MD_loop);
      // Under `simd` the claim is the program's own.
      if (!findOptionMDForLoopID(Hints, Claim) ||
          findOptionMDForLoopID(Hints, "llvm.loop.vectorize.enable"))
        continue;
      End->setMetadata(
          LLVMContext::MD_loop,
          makePostTransformationMetadata(M.getContext(), Hints, {Claim}, {}));
      Changed = true;
    }
  }
  return Changed;
}

} // namespace adapt
