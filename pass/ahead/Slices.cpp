#include "pass/ahead/Slices.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace adapt {
namespace {

/// Bounds the recursion.
constexpr unsigned LongestChain = 96;

void inherit(Slice &S, const Slice &Part) {
  S.Level = std::max(S.Level, Part.Level);
  S.Varies |= Part.Varies;
  S.Stale |= Part.Stale;
  S.Guessed |= Part.Guessed;
  S.Why = std::max(S.Why, Part.Why);
}

bool isPure(const Instruction &I) {
  return !I.mayReadOrWriteMemory() &&
         (!isa<CallBase>(I) || isa<IntrinsicInst>(I)) &&
         isSafeToSpeculativelyExecuteWithVariableReplaced(&I);
}

/// Whether two copies may give different results from the same operands.
bool isUnrepeatable(const Instruction &I) {
  return isa<FreezeInst>(I) ? !isGuaranteedNotToBeUndefOrPoison(I.getOperand(0))
                            : isa<FPMathOperator>(I) && !isa<FCmpInst>(I);
}

bool canBeGuarded(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  return !Load ||
         (!Load->getPointerAddressSpace() && Load->getAlign() <= GuardedBytes &&
          TypeSize::isKnownLE(I.getDataLayout().getTypeStoreSize(I.getType()),
                              TypeSize::getFixed(GuardedBytes)));
}

} // namespace

Slicer::Slicer(Loop &L, const PHINode *RowCounter, FunctionAnalysisManager &FAM)
    : Span(RowCounter ? *L.getParentLoop() : L), L(L), RowCounter(RowCounter),
      FAM(FAM), F(*L.getHeader()->getParent()) {}

const Loop *Slicer::innerLoopOf(const BasicBlock *BB) const {
  auto Found =
      find_if(L, [&](const Loop *Inner) { return Inner->contains(BB); });
  return Found == L.end() ? nullptr : *Found;
}

const Slice *Slicer::guess(const Slice *S) {
  if (!S || S->Guessed)
    return S;
  Slice Copy = *S;
  Copy.Guessed = true;
  return keep(Copy);
}

const Slice *Slicer::of(Value *V, const BasicBlock *User, unsigned Turn) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I)) {
    Slice Fixed(Slice::Invariant, V);
    Fixed.Stale = !Span.isLoopInvariant(V);
    return keep(Fixed);
  }
  const Loop *Inner = innerLoopOf(I->getParent());
  // A probe mostly ends near the slot where it started.
  if (Inner && !Inner->contains(User))
    return guess(of(V, I->getParent(), 0));
  Key Wanted{I, Inner ? Turn : 0};
  // What is met again on the way round a cycle cannot be computed.
  if (auto [Known, New] = Values.try_emplace(Wanted);
      !New || Depth >= LongestChain)
    return Known->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  auto *Phi = dyn_cast<PHINode>(I);
  const Slice *Result = !Phi ? ofOperation(*I, Wanted.second)
                        : Phi->getParent() == L.getHeader()
                            ? ofCounter(*Phi)
                            : ofPhi(*Phi, Wanted.second);
  return Values[Wanted] = Result;
}

const Slice *Slicer::ofCounter(PHINode &Phi) {
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  const auto *Counter = SE.isSCEVable(Phi.getType())
                            ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi))
                            : nullptr;
  if (!Counter || Counter->getLoop() != &L || !Counter->isAffine() ||
      SCEVExprContains(Counter->getOperand(1), IsaPred<SCEVUDivExpr>))
    return nullptr;
  Steps[&Phi] = Counter->getOperand(1);
  Slice Result(Slice::Counter, &Phi);
  Result.Varies = true;
  Result.Stale = RowCounter && RowCounter != &Phi;
  return keep(Result);
}

const Slice *Slicer::ofPhi(PHINode &Phi, unsigned Turn) {
  const BasicBlock *BB = Phi.getParent();
  if (const Loop *Inner = innerLoopOf(BB); Inner && Inner->getHeader() == BB)
    if (const BasicBlock *From =
            Turn ? Inner->getLoopLatch() : Inner->getLoopPredecessor())
      return of(Phi.getIncomingValueForBlock(From), BB, 0);

  const DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  auto Merit = [](const Slice *S) {
    return std::tuple(S != nullptr, S && S->Why == Refusal::None,
                      S && S->Varies, S && !S->Guessed);
  };
  const Slice *Best = nullptr;
  for (auto [From, Value] : zip(Phi.blocks(), Phi.incoming_values()))
    if (!DT.dominates(BB, From))
      if (const Slice *Next = of(Value, BB, Turn); Merit(Next) > Merit(Best))
        Best = Next;
  return guess(Best);
}

const Slice *Slicer::ofOperation(Instruction &I, unsigned Turn) {
  bool Pure = isPure(I);
  if (!Pure && !isa<LoadInst>(I) && !I.isIntDivRem())
    return nullptr;
  Slice Result(Slice::Operation, &I);
  for (Value *Operand : I.operand_values()) {
    const Slice *Part = of(Operand, I.getParent(), Turn);
    if (!Part)
      return nullptr;
    Result.Operands.push_back(Part);
    inherit(Result, *Part);
  }
  // An unsigned division cannot trap on its dividend.
  if (!Pure)
    guard(Result,
          ArrayRef(Result.Operands)
              .drop_front(is_contained({Instruction::UDiv, Instruction::URem},
                                       I.getOpcode())),
          Turn);
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    const Slice &Address = *Result.Operands.front();
    Result.Level = std::max(Result.Level, Address.Level + Address.Varies);
    Result.Stale = Result.Stale || mayBeOverwritten(*Load, Span, FAM);
  }
  Result.Guessed |= isUnrepeatable(I);
  return keep(Result);
}

/// The operation may trap, depending on its Critical operands.
void Slicer::guard(Slice &Trapping, ArrayRef<const Slice *> Critical,
                   unsigned Turn) {
  auto &I = *cast<Instruction>(Trapping.Source);
  std::optional<const Slice *> Guard = guardOf(I.getParent(), Turn);
  SmallVector<const Slice *> Needed(Critical);
  if (!Guard || (*Guard && !canBeGuarded(I))) {
    Trapping.Why = std::max(Trapping.Why, Refusal::UncertainIndex);
  } else if (*Guard) {
    Needed.push_back(Trapping.Guard = *Guard);
    inherit(Trapping, **Guard);
  }
  for (const Slice *Part : Needed)
    if (Part->Stale || Part->Guessed)
      Trapping.Why =
          std::max(Trapping.Why, Part->Guessed ? Refusal::UncertainIndex
                                               : Refusal::IndexOverwritten);
}

std::optional<const Slice *> Slicer::guardOf(BasicBlock *BB, unsigned Turn) {
  const Loop *Inner = innerLoopOf(BB);
  Key Wanted{BB, Inner ? Turn : 0};
  bool IsHeader = Inner && Inner->getHeader() == BB;
  if (!L.getLoopLatch())
    return std::nullopt;
  if ((!Inner || (IsHeader && !Turn)) &&
      FAM.getResult<DominatorTreeAnalysis>(F).dominates(BB, L.getLoopLatch()))
    return nullptr;
  if (auto [Known, New] = Guards.try_emplace(Wanted);
      !New || Depth >= LongestChain)
    return Known->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  BasicBlock *From = !IsHeader ? BB->getSinglePredecessor()
                     : Turn    ? Inner->getLoopLatch()
                               : Inner->getLoopPredecessor();
  // Which turn leaves an inner loop is not known.
  if (!From || (innerLoopOf(From) && innerLoopOf(From) != Inner))
    return std::nullopt;
  std::optional<const Slice *> Result =
      guardOfEdge(From, BB, IsHeader ? 0 : Wanted.second);
  return Guards[Wanted] = Result;
}

std::optional<const Slice *>
Slicer::guardOfEdge(BasicBlock *From, const BasicBlock *To, unsigned Turn) {
  std::optional<const Slice *> Before = guardOf(From, Turn);
  auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
  if (!Before || !Branch)
    return std::nullopt;
  if (From->getUniqueSuccessor())
    return Before;
  const Slice *Condition = of(Branch->getCondition(), From, Turn);
  if (!Condition)
    return std::nullopt;
  Slice Result(Branch->getSuccessor(0) == To ? Slice::Taken : Slice::NotTaken,
               Branch);
  Result.Operands = {Condition};
  Result.Guard = *Before;
  inherit(Result, *Condition);
  if (*Before)
    inherit(Result, **Before);
  return keep(Result);
}

bool mayBeOverwritten(const LoadInst &Load, const Loop &L,
                      FunctionAnalysisManager &FAM) {
  auto AnyInstruction = [&](auto Test) {
    return any_of(L.blocks(),
                  [&](BasicBlock *BB) { return any_of(*BB, Test); });
  };
  AAMDNodes Tags = Load.getAAMetadata();
  // A scope that is declared in the loop speaks of one iteration.
  if (AnyInstruction(IsaPred<NoAliasScopeDeclInst>))
    Tags.Scope = Tags.NoAlias = nullptr;
  auto Anywhere =
      MemoryLocation::getBeforeOrAfter(Load.getPointerOperand(), Tags);
  BatchAAResults AA(FAM.getResult<AAManager>(*L.getHeader()->getParent()));
  AA.enableCrossIterationMode();
  return AnyInstruction([&](const Instruction &I) {
    return I.mayWriteToMemory() && isModSet(AA.getModRefInfo(&I, Anywhere));
  });
}

} // namespace adapt
