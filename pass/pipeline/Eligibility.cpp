#include "pass/pipeline/Eligibility.h"

#include "pass/LoopHints.h"
#include "pass/Versions.h"
#include "pass/pipeline/Body.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace adapt {
namespace {

std::optional<Refusal> obstacleIn(const Instruction &I, Arithmetic &Rounding) {
  if (I.isVolatile() || I.isAtomic())
    return Refusal{"OrderedAccess", "it has a volatile or atomic access"};
  if (Rounding.effectsOf(I) & ADAPT_BIT(ADAPT_RELAXED_FLOAT) &&
      !I.isTerminator())
    return Refusal{
        "RelaxedFloatingPoint",
        "its arithmetic might round differently in another order; "
        "compile it without -ffast-math, -ffp-contract=fast or -fveclib"};
  if (isa<LoadInst, StoreInst, BranchInst>(I) || isHint(I) ||
      I.isLifetimeStartOrEnd())
    return std::nullopt;
  const auto *Call = dyn_cast<CallBase>(&I);
  bool Plain = !I.mayReadOrWriteMemory() && !I.mayHaveSideEffects() &&
               !isa<AllocaInst>(I) && !isTokenLike(*I.getType()) &&
               (!Call || (isa<IntrinsicInst>(I) && !Call->isConvergent()));
  if (Plain)
    return std::nullopt;
  if (Call && Call->getCalledFunction())
    return Refusal{"HasCall",
                   ("it calls '" + Call->getCalledFunction()->getName() +
                    "'; make the callee inline")
                       .str()};
  return Refusal{
      "HasCall",
      "it has an indirect call, assembly or an instruction with side effects"};
}

} // namespace

bool isLeftOver(const Loop &L, ScalarEvolution &SE) {
  // The vectoriser's main loop counts from zero; the others resume.
  if (getBooleanLoopAttribute(&L, "llvm.loop.isvectorized") &&
      any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
        const auto *Rec = SE.isSCEVable(Phi.getType())
                              ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi))
                              : nullptr;
        return Rec && !isa<SCEVConstant>(Rec->getStart());
      }))
    return true;
  constexpr unsigned MostLeft = 16;
  unsigned Trips = SE.getSmallConstantMaxTripCount(&L);
  return Trips && Trips <= MostLeft &&
         getBooleanLoopAttribute(&L, "llvm.loop.unroll.disable");
}

std::optional<Refusal> findObstacle(const Loop &L, ScalarEvolution &SE,
                                    Arithmetic &Rounding) {
  const BasicBlock &Block = *L.getHeader();
  const Function &F = *Block.getParent();
  if (F.hasOptSize())
    return Refusal{"OptimisedForSize", "its function is optimised for size"};
  if (forbidsPipelining(L))
    return Refusal{"Pragma", "a pragma disables pipelining"};
  if (F.hasFnAttribute(Attribute::StrictFP))
    return Refusal{"StrictFloatingPoint",
                   "it is compiled for strict floating point"};
  if (L.getNumBlocks() > 1)
    return Refusal{"HasBranch", "its body has a branch or an early exit; use "
                                "?: on values that are already loaded"};
  if (Block.sizeWithoutDebug() > MostLoopInstructions)
    return Refusal{"TooLarge", "it has more than " +
                                   std::to_string(MostLoopInstructions) +
                                   " instructions; split it"};
  for (const Instruction &I : Block)
    if (auto Found = obstacleIn(I, Rounding))
      return Found;
  if (any_of(Block, [](auto &I) { return I.isLifetimeStartOrEnd(); }))
    return Refusal{
        "HasCall",
        "a variable of its body needs memory; declare it before the loop"};
  const BasicBlock *Before = L.getLoopPredecessor();
  const SCEV *Taken = SE.getBackedgeTakenCount(&L);
  if (!Before || !isa<BranchInst>(Before->getTerminator()) ||
      !L.getExitBlock() || isa<SCEVCouldNotCompute>(Taken) ||
      !ExpressionExpander(SE, "").isSafeToExpand(Taken) ||
      any_of(predecessors(L.getExitBlock()), [](const BasicBlock *From) {
        return isa<IndirectBrInst, CallBrInst>(From->getTerminator());
      }))
    return Refusal{
        "UnknownCount",
        "its trip count is not known on entry; count the iterations first"};
  return std::nullopt;
}

bool mayRecurThroughMemory(const BasicBlock &Block) {
  if (!is_contained(successors(&Block), &Block))
    return false;
  SmallPtrSet<const Value *, 8> Touched[2]; // by loads, by stores
  for (const Instruction &I : Block)
    if (const Value *Address = getLoadStorePointerOperand(&I)) {
      SmallVector<const Value *, 2> Objects;
      getUnderlyingObjects(Address, Objects);
      set_union(Touched[isa<StoreInst>(I)], Objects);
    }
  return any_of(Touched[0], [&](const Value *Object) {
    return Touched[1].contains(Object);
  });
}

} // namespace adapt
