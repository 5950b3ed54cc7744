#include "pass/omp/Yielding.h"

#include "pass/omp/LocalEffects.h"
#include "pass/omp/Polling.h"
#include "pass/omp/Zones.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace adapt {
namespace {

bool changesWithTurn(const Value *V, const Loop &L, unsigned Depth = 6) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && L.contains(I) &&
         (!Depth || isa<PHINode>(I) ||
          any_of(I->operand_values(), [&](const Value *Operand) {
            return changesWithTurn(Operand, L, Depth - 1);
          }));
}

bool doesWork(const Instruction &I, const Loop &L) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return !isa<IntrinsicInst>(Call) && !Call->isInlineAsm() &&
           !is_contained({Role::Flush, Role::Acquire, Role::Release,
                          Role::GlobalThreadNum},
                         roleOf(*Call));
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return !isa<AllocaInst>(Store->getPointerOperand());
  if (I.mayReadFromMemory())
    return I.getNumOperands() && changesWithTurn(I.getOperand(0), L);
  // A wait may count its turns and mask what it reads.
  return isa<BinaryOperator>(I) && !I.getType()->isIntegerTy(1) &&
         !is_contained({Instruction::Add, Instruction::Sub, Instruction::And,
                        Instruction::Or},
                       I.getOpcode());
}

/// Whether each turn reads the same places, and does nothing else.
bool onlyLooks(const Loop &L) {
  bool Polls = false;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      if (doesWork(I, L))
        return false;
      Polls |= readsOtherThreads(I) || roleOf(&I) == Role::Acquire;
    }
  return Polls;
}

} // namespace

void yieldInSpinLoops(Function &F, RuntimeNames Names,
                      FunctionAnalysisManager &FAM) {
  SmallPtrSet<const BasicBlock *, 8> Doomed;
  findDoomedBlocks(F, Doomed);
  SmallVector<std::pair<BasicBlock *, BasicBlock *>> Backedges;
  for (const Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (L->isInnermost() && onlyLooks(*L) &&
        judgeLoop(*L, Doomed, Circumstances(), FAM) == ADAPT_CALL_POLLED)
      for (BasicBlock *Pred : predecessors(L->getHeader()))
        if (L->contains(Pred) && isa<BranchInst>(Pred->getTerminator()))
          Backedges.emplace_back(Pred, L->getHeader());

  Module &M = *F.getParent();
  for (auto [Latch, Header] : Backedges) {
    BasicBlock *Again =
        Latch->getSingleSuccessor() ? Latch : SplitEdge(Latch, Header);
    IRBuilder<> B(Again->getTerminator());
    LoadInst *Poll = B.CreateLoad(B.getPtrTy(), Names.hook(M, "poll"));
    Poll->setAtomic(AtomicOrdering::Monotonic);
    B.SetInsertPoint(SplitBlockAndInsertIfThen(B.CreateIsNotNull(Poll),
                                               B.GetInsertPoint(), false));
    B.CreateCall(FunctionType::get(B.getVoidTy(), false), Poll)
        ->setDoesNotThrow();
  }
  if (!Backedges.empty())
    FAM.invalidate(F, PreservedAnalyses::none());
}

} // namespace adapt
