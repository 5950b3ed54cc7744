#include "pass/ahead/Targets.h"

#include "cost-model/ahead.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned MostLevels = 4, MostTargets = 16;
constexpr int64_t LineBytes = 64;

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

/// The pointer from which an address is reached by offsets. With an Offset to
/// add them to, only by constant ones.
const Value *baseOf(const Slice *Address, APInt *Offset = nullptr) {
  for (; Address->Kind == Slice::Operation;
       Address = Address->Operands.front()) {
    const auto *Step = dyn_cast<GetElementPtrInst>(Address->Source);
    if (!Step || (Offset && !(Step->hasAllConstantIndices() &&
                              Step->accumulateConstantOffset(
                                  Step->getDataLayout(), *Offset))))
      break;
  }
  return Address->Source;
}

/// How far Next lies from Earlier, if it is likely to be in the same cache
/// line.
std::optional<int64_t> gapBetween(const Target &Earlier, const Target &Next,
                                  bool Probes, ScalarEvolution &SE) {
  if (Earlier.Address->Level != Next.Address->Level)
    return std::nullopt;
  const SCEV *From = SE.getSCEV(getLoadStorePointerOperand(Earlier.Access));
  const SCEV *To = SE.getSCEV(getLoadStorePointerOperand(Next.Access));
  std::optional<APInt> Gap = SE.computeConstantDifference(To, From);
  APInt FromBase(SE.getTypeSizeInBits(From->getType()), 0), ToBase = FromBase;
  if (baseOf(Earlier.Address, &FromBase) == baseOf(Next.Address, &ToBase))
    Gap = ToBase - FromBase;
  if (!Gap && Probes && baseOf(Earlier.Address) == baseOf(Next.Address))
    return 0;
  return Gap && Gap->abs().ult(LineBytes) ? std::optional(Gap->getSExtValue())
                                          : std::nullopt;
}

/// Whether an inner loop's second address depends on what its first turn loads,
/// and is not just the next slot.
bool followsLink(const Slice *Address, const Loop &Inner,
                 SmallPtrSetImpl<const Slice *> &Seen) {
  if (!Address || !Seen.insert(Address).second)
    return false;
  const auto *Load = dyn_cast<LoadInst>(Address->Source);
  return (Load && Inner.contains(Load) && Address->Operands.front()->Level) ||
         any_of(Address->Operands, [&](const Slice *Part) {
           return followsLink(Part, Inner, Seen);
         });
}

/// Whether the access has a target now, its own or another's.
bool addTarget(Targets &Found, Instruction &Access, unsigned Turn,
               FunctionAnalysisManager &FAM) {
  Slicer &Slices = *Found.Slices;
  BasicBlock *BB = Access.getParent();
  Value *Pointer = getLoadStorePointerOperand(&Access);
  const Slice *Address = Slices.of(Pointer, BB, Turn);
  if (!Address || !Address->Level || Address->Level > MostLevels)
    return false;
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(*BB->getParent());
  Refusal Why = staysInCache(Pointer, Slices.Span, SE) ? Refusal::StaysInCache
                                                       : Address->Why;
  Found.Why = std::max(Found.Why, Why);
  if (Why != Refusal::None)
    return false;

  // A guard spares a miss that nobody waits for, unless it has to wait itself.
  const Slice *Guard = Slices.guardOf(BB, Turn).value_or(nullptr);
  if (Guard && (Guard->Why != Refusal::None || Guard->Stale || Guard->Guessed ||
                Guard->Level > Address->Level))
    Guard = nullptr;
  Target Next{&Access, Address, Guard, isa<StoreInst>(Access)};
  for (Target &Earlier : Found.List)
    if (std::optional<int64_t> Gap = gapBetween(
            Earlier, Next, Address->Guessed || Slices.innerLoopOf(BB), SE)) {
      Earlier.Lowest = std::min(Earlier.Lowest, *Gap);
      Earlier.Highest = std::max(Earlier.Highest, *Gap);
      Earlier.Written |= Next.Written;
      if (!FAM.getResult<DominatorTreeAnalysis>(*BB->getParent())
               .dominates(Earlier.Access->getParent(), BB) &&
          !Turn && !Address->Guessed)
        Earlier.Guard = nullptr;
      return true;
    }
  if (Found.List.size() < MostTargets)
    Found.List.push_back(Next);
  return true;
}

} // namespace

unsigned Targets::stages(unsigned FromLevel) const {
  unsigned Levels = 0;
  for (const Target &T : List)
    Levels |= 1U << T.Address->Level;
  return popcount(Levels >> FromLevel);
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

Targets findTargets(Loop &L, FunctionAnalysisManager &FAM,
                    const PHINode *RowCounter) {
  Targets Found;
  Found.Slices = std::make_unique<Slicer>(L, RowCounter, FAM);
  SmallVector<Instruction *> InInnerLoops;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (isa<LoadInst, StoreInst>(I) && !getLoadStoreAddressSpace(&I) &&
          addTarget(Found, I, 0, FAM) && Found.Slices->innerLoopOf(BB))
        InInnerLoops.push_back(&I);
  // The second node of a bucket's chain is one more miss, and a likely one.
  for (Instruction *I : InInnerLoops) {
    SmallPtrSet<const Slice *, 16> Seen;
    if (followsLink(
            Found.Slices->of(getLoadStorePointerOperand(I), I->getParent(), 1),
            *Found.Slices->innerLoopOf(I->getParent()), Seen))
      addTarget(Found, *I, 1, FAM);
  }
  return Found;
}

} // namespace adapt
