#include "pass/ahead/Targets.h"

#include "cost-model/ahead.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned MostLevels = 3, MostTargets = 16, LongestSlice = 96;
constexpr int64_t LineBytes = 64;

struct Slice {
  bool Computable = true;
  bool Varies = false;
  /// Whether running it early gives the value that the later iteration gets.
  bool Exact = true;
  bool Guessed = false;
  /// An inner loop whose first iteration the value is taken from.
  const Loop *FirstOf = nullptr;
  unsigned Level = 0;
  Refusal Why = Refusal::None;

  void include(const Slice &Operand) {
    Computable &= Operand.Computable;
    Varies |= Operand.Varies;
    Exact &= Operand.Exact;
    Guessed |= Operand.Guessed ||
               (FirstOf && Operand.FirstOf && FirstOf != Operand.FirstOf);
    FirstOf = FirstOf ? FirstOf : Operand.FirstOf;
    Level = std::max(Level, Operand.Level);
    Why = std::max(Why, Operand.Why);
  }
};

constexpr Slice Opaque{/*Computable=*/false};

class Slicer {
public:
  Slicer(Loop &L, const PHINode *RowCounter, Targets &Found,
         FunctionAnalysisManager &FAM)
      : L(L), Span(RowCounter ? *L.getParentLoop() : L), RowCounter(RowCounter),
        Found(Found), FAM(FAM), F(*L.getHeader()->getParent()) {}

  Slice of(Value *V);

private:
  Slice ofPhi(PHINode &Phi);
  Slice ofOperation(Instruction &I);
  void requireCertain(Slice &Result, const Instruction &I,
                      const Slice &Operand);

  const Loop &L, &Span;
  const PHINode *RowCounter;
  Targets &Found;
  FunctionAnalysisManager &FAM;
  Function &F;
  DenseMap<Value *, Slice> Known;
  unsigned Depth = 0;
};

Slice Slicer::of(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I)) {
    Slice Invariant;
    Invariant.Exact = Span.isLoopInvariant(V);
    return Invariant;
  }
  // What is met again on the way round a cycle is opaque.
  if (auto [Entry, New] = Known.try_emplace(I, Opaque);
      !New || Depth == LongestSlice)
    return Entry->second;
  ++Depth;
  Slice Result = isa<PHINode>(I) ? ofPhi(cast<PHINode>(*I)) : ofOperation(*I);
  --Depth;
  return Known[I] = Result;
}

Slice Slicer::ofPhi(PHINode &Phi) {
  if (Phi.getParent() == L.getHeader()) {
    ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
    const auto *Counter = SE.isSCEVable(Phi.getType())
                              ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi))
                              : nullptr;
    if (!Counter || Counter->getLoop() != &L || !Counter->isAffine() ||
        SCEVExprContains(Counter->getOperand(1), IsaPred<SCEVUDivExpr>))
      return Opaque;
    Found.Steps[&Phi] = Counter->getOperand(1);
    Slice Result;
    Result.Varies = true;
    Result.Exact = !RowCounter || RowCounter == &Phi;
    return Result;
  }
  // A probe starts at the slot that an inner loop is entered with, and mostly
  // ends near it.
  const DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  Slice Best = Opaque;
  for (auto [From, Value] : zip(Phi.blocks(), Phi.incoming_values())) {
    if (DT.dominates(Phi.getParent(), From))
      continue;
    Slice Next = of(Value);
    auto Merit = [](const Slice &S) {
      return std::tuple(S.Computable, S.Why == Refusal::None, S.Varies,
                        !S.Guessed, !S.FirstOf);
    };
    if (Merit(Next) > Merit(Best)) {
      Best = Next;
      Found.Guesses[&Phi] = Value;
    }
  }
  const Loop *Inner =
      FAM.getResult<LoopAnalysis>(F).getLoopFor(Phi.getParent());
  Slice Own;
  if (Inner->getHeader() == Phi.getParent() && Inner->getLoopPredecessor())
    Own.FirstOf = Inner;
  else
    Own.Guessed = true;
  Best.include(Own);
  return Best;
}

/// I can trap, depending on Operand.
void Slicer::requireCertain(Slice &Result, const Instruction &I,
                            const Slice &Operand) {
  const BasicBlock *Latch = L.getLoopLatch();
  if (Result.Why != Refusal::None)
    return;
  if (Operand.Guessed || !Latch ||
      (Operand.FirstOf && Operand.FirstOf->getHeader() != I.getParent()) ||
      !FAM.getResult<DominatorTreeAnalysis>(F).dominates(I.getParent(), Latch))
    Result.Why = Refusal::ConditionalIndex;
  else if (!Operand.Exact)
    Result.Why = Refusal::IndexOverwritten;
}

Slice Slicer::ofOperation(Instruction &I) {
  bool Pure = !I.mayReadOrWriteMemory() && !isa<AllocaInst>(I) &&
              (!isa<CallBase>(I) || isa<IntrinsicInst>(I)) &&
              isSafeToSpeculativelyExecuteWithVariableReplaced(&I);
  if (!Pure && !isa<LoadInst>(I) && !I.isIntDivRem())
    return Opaque;
  Slice Result;
  for (Value *Operand : I.operand_values())
    Result.include(of(Operand));
  if (!Result.Computable)
    return Opaque;
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    requireCertain(Result, I, Slice(Result));
    Result.Level += Result.Varies;
    Result.Exact = Result.Exact && !mayBeOverwritten(*Load, Span, FAM);
  } else if (!Pure) {
    // Only a signed division can trap on its dividend.
    bool Signed =
        is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode());
    requireCertain(Result, I, Signed ? Slice(Result) : of(I.getOperand(1)));
  }
  // Two copies of these may differ.
  if (isa<FPMathOperator>(I) ||
      (isa<FreezeInst>(I) &&
       !isGuaranteedNotToBeUndefOrPoison(I.getOperand(0))))
    Result.Exact = false;
  return Result;
}

bool staysInCache(Value *Address, const Loop &L, ScalarEvolution &SE) {
  const DataLayout &DL = SE.getDataLayout();
  const Value *Object = getUnderlyingObject(Address);
  std::optional<TypeSize> Bytes;
  if (const auto *Slot = dyn_cast<AllocaInst>(Object))
    Bytes = Slot->getAllocationSize(DL);
  else if (const auto *Table = dyn_cast<GlobalVariable>(Object);
           Table && Table->getValueType()->isSized())
    Bytes = DL.getTypeAllocSize(Table->getValueType());
  // An array that is declared without a size has none here.
  if (Bytes && Bytes->isFixed() && Bytes->isNonZero() &&
      Bytes->getFixedValue() <= ADAPT_CACHED_BYTES)
    return true;

  const auto *Sum = dyn_cast<SCEVAddExpr>(SE.getSCEV(Address));
  if (!Sum)
    return false;
  ConstantRange Offsets(APInt::getZero(SE.getTypeSizeInBits(Sum->getType())));
  for (const SCEV *Term : Sum->operands())
    if (!SE.isLoopInvariant(Term, &L))
      Offsets = Offsets.add(
          SE.getUnsignedRange(Term).intersectWith(SE.getSignedRange(Term)));
  return !Offsets.isSizeLargerThan(ADAPT_CACHED_BYTES);
}

/// Whether the prefetch for Earlier will do for Next too.
bool covers(const Target &Earlier, const Target &Next, bool Guessed,
            ScalarEvolution &SE) {
  if (Guessed && Earlier.Level == Next.Level &&
      getUnderlyingObject(Earlier.Address) == getUnderlyingObject(Next.Address))
    return true;
  std::optional<APInt> Gap = SE.computeConstantDifference(
      SE.getSCEV(Earlier.Address), SE.getSCEV(Next.Address));
  return Gap && Gap->abs().ult(LineBytes);
}

} // namespace

unsigned Targets::levels() const {
  unsigned Most = 0;
  for (const Target &T : List)
    Most = std::max(Most, T.Level);
  return Most;
}

bool loadsAnAddress(const Loop &L) {
  // Apart from those round a cycle, operands come before their users here.
  SmallPtrSet<const Value *, 32> Loaded;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      if (Loaded.contains(getLoadStorePointerOperand(&I)))
        return true;
      if (isa<LoadInst>(I) ? !L.hasLoopInvariantOperands(&I)
                           : any_of(I.operand_values(), [&](const Value *V) {
                               return Loaded.contains(V);
                             }))
        Loaded.insert(&I);
    }
  return false;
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

Targets findTargets(Loop &L, FunctionAnalysisManager &FAM,
                    const PHINode *RowCounter) {
  ScalarEvolution &SE =
      FAM.getResult<ScalarEvolutionAnalysis>(*L.getHeader()->getParent());
  Targets Found;
  Slicer Slices(L, RowCounter, Found, FAM);
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      Value *Address = getLoadStorePointerOperand(&I);
      if (!Address || getLoadStoreAddressSpace(&I))
        continue;
      Slice S = Slices.of(Address);
      if (!S.Computable || !S.Level || S.Level > MostLevels)
        continue;
      if (staysInCache(Address, RowCounter ? *L.getParentLoop() : L, SE))
        S.Why = Refusal::StaysInCache;
      Found.Why = std::max(Found.Why, S.Why);
      if (S.Why != Refusal::None)
        continue;
      Target Next{Address, S.Level, isa<StoreInst>(I)};
      auto *Same = find_if(Found.List, [&](const Target &Earlier) {
        return covers(Earlier, Next, S.Guessed || S.FirstOf, SE);
      });
      if (Same != Found.List.end())
        Same->Written |= Next.Written;
      else if (Found.List.size() < MostTargets)
        Found.List.push_back(Next);
    }
  return Found;
}

} // namespace adapt
