#include "pass/ahead/SparseRows.h"

#include "pass/ahead/Slices.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace adapt {
namespace {

/// The branch that enters Row exactly if its condition holds, or fails.
BranchInst *guardOf(const Loop &Row, bool &EntersIfTrue) {
  BasicBlock *To = Row.getHeader(), *From = Row.getLoopPredecessor();
  if (From && From->getSingleSuccessor())
    To = std::exchange(From, From->getSinglePredecessor());
  auto *Guard = From ? dyn_cast<BranchInst>(From->getTerminator()) : nullptr;
  if (!Guard || !Guard->isConditional())
    return nullptr;
  EntersIfTrue = Guard->getSuccessor(0) == To;
  return Guard;
}

/// Fortran computes a trip count in a wider type, and tests that. If Count >
/// Floor is such a test, gives the values that it shows to be in order.
std::pair<Value *, Value *> boundsInCount(Value *Floor, Value *Count,
                                          ScalarEvolution &SE) {
  const auto *Small = dyn_cast<ConstantInt>(Floor);
  const SCEV *Low = nullptr, *High = nullptr;
  if (!Small || !(Small->isZero() || Small->isMinusOne()))
    return {};
  const auto *Sum = dyn_cast<SCEVAddExpr>(
      SE.getMinusSCEV(SE.getSCEV(Count), SE.getSCEV(Floor)));
  if (!Sum || Sum->getNumOperands() != 2)
    return {};
  for (const SCEV *Term : Sum->operands())
    if (const auto *Added = dyn_cast<SCEVSignExtendExpr>(Term))
      High = Added->getOperand();
    else if (const auto *Taken =
                 dyn_cast<SCEVSignExtendExpr>(SE.getNegativeSCEV(Term)))
      Low = Taken->getOperand();
  const auto *Start = dyn_cast_or_null<SCEVUnknown>(Low);
  const auto *End = dyn_cast_or_null<SCEVUnknown>(High);
  if (!Start || !End || Start->getType() != End->getType())
    return {};
  return {Start->getValue(), End->getValue()};
}

/// Where a load reads in each iteration, if that is evenly spaced and constant.
const SCEVAddRecExpr *streamOf(Value *V, const Loop &Rows, ScalarEvolution &SE,
                               FunctionAnalysisManager &FAM) {
  auto *Load = dyn_cast<LoadInst>(V);
  const auto *Stream =
      Load ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Load->getPointerOperand()))
           : nullptr;
  return Stream && Stream->getLoop() == &Rows && Stream->isAffine() &&
                 !SCEVExprContains(Stream, IsaPred<SCEVUDivExpr>) &&
                 !mayBeOverwritten(*Load, Rows, FAM)
             ? Stream
             : nullptr;
}

/// Whether End is read from an array, and is the next iteration's Start.
bool areAdjacent(Value *Start, Value *End, const Loop &Rows,
                 ScalarEvolution &SE, FunctionAnalysisManager &FAM) {
  const SCEVAddRecExpr *Ends = streamOf(End, Rows, SE, FAM);
  if (!Ends)
    return false;
  if (auto *Carried = dyn_cast<PHINode>(Start))
    return Carried->getParent() == Rows.getHeader() &&
           Carried->getIncomingValueForBlock(Rows.getLoopLatch()) == End;
  const SCEVAddRecExpr *Starts = streamOf(Start, Rows, SE, FAM);
  return Starts && Starts->getPostIncExpr(SE) == Ends;
}

} // namespace

std::optional<SparseRows> matchSparseRows(Loop &Row,
                                          FunctionAnalysisManager &FAM) {
  const Loop *Rows = Row.getParentLoop();
  bool EntersIfTrue = false;
  BranchInst *Guard = guardOf(Row, EntersIfTrue);
  auto *Test = Guard ? dyn_cast<ICmpInst>(Guard->getCondition()) : nullptr;
  Function &F = *Row.getHeader()->getParent();
  if (!Test || !Rows || Rows->getSubLoops().size() != 1 ||
      !Rows->getLoopLatch() || !Rows->contains(Guard) || !Row.getLoopLatch() ||
      Row.getExitingBlock() != Row.getLoopLatch() ||
      !FAM.getResult<DominatorTreeAnalysis>(F).dominates(Guard->getParent(),
                                                         Rows->getLoopLatch()))
    return std::nullopt;

  CmpInst::Predicate Enters =
      EntersIfTrue ? Test->getPredicate() : Test->getInversePredicate();
  Value *Start = Test->getOperand(0), *End = Test->getOperand(1);
  if (ICmpInst::isGT(Enters))
    std::swap(Start, End);
  else if (!ICmpInst::isLT(Enters))
    return std::nullopt;
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  bool Signed = ICmpInst::isSigned(Enters);
  if (Signed && isa<Constant>(Start))
    std::tie(Start, End) = boundsInCount(Start, End, SE);
  if (!End || !End->getType()->isIntegerTy() ||
      !areAdjacent(Start, End, *Rows, SE, FAM))
    return std::nullopt;

  auto Widened = [&](Value *Bound, Type *Ty) -> const SCEV * {
    if (!Ty->isIntegerTy() ||
        Ty->getIntegerBitWidth() < Bound->getType()->getIntegerBitWidth())
      return nullptr;
    return Signed ? SE.getNoopOrSignExtend(SE.getSCEV(Bound), Ty)
                  : SE.getNoopOrZeroExtend(SE.getSCEV(Bound), Ty);
  };
  const SCEV *Taken = SE.getBackedgeTakenCount(&Row);
  if (isa<SCEVCouldNotCompute>(Taken))
    return std::nullopt;
  Type *CountTy = Taken->getType();
  if (!Widened(End, CountTy) ||
      SE.getAddExpr(Taken, SE.getOne(CountTy), Widened(Start, CountTy)) !=
          Widened(End, CountTy))
    return std::nullopt;
  for (PHINode &Phi : Row.getHeader()->phis())
    if (const SCEV *First = Widened(Start, Phi.getType()))
      if (const auto *Counter = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi));
          Counter && Counter->getLoop() == &Row &&
          Counter->getStart() == First &&
          Counter->getStepRecurrence(SE)->isOne())
        return SparseRows{&Phi, cast<LoadInst>(End), Guard, Signed};
  return std::nullopt;
}

} // namespace adapt
