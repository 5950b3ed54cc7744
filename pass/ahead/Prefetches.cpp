#include "pass/ahead/Prefetches.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace adapt {
namespace {

/// The values of one later iteration.
struct Stage {
  const Loop &L;
  const Targets &Found;
  const DenseMap<PHINode *, Value *> &Steps;
  const ValueToValueMapTy &Map;
  IRBuilder<> &Outside, &Inside;
  Value *Iterations;
  DenseMap<Value *, Value *> Made = DenseMap<Value *, Value *>();

  Value *now(Value *V) const {
    Value *Copy = Map.lookup(V);
    return Copy ? Copy : V;
  }
  Value *advance(PHINode &Counter);
  Value *repeat(Instruction &I);
  Value *later(Value *V);
};

Value *Stage::advance(PHINode &Counter) {
  Value *Step = now(Steps.at(&Counter));
  Value *Offset = Outside.CreateMul(
      Step, Outside.CreateZExtOrTrunc(Iterations, Step->getType()));
  return Counter.getType()->isPointerTy()
             ? Inside.CreatePtrAdd(now(&Counter), Offset)
             : Inside.CreateAdd(now(&Counter), Offset);
}

/// What was promised of the original need not hold of a stale value.
Value *Stage::repeat(Instruction &I) {
  Instruction *Copy = I.clone();
  for (Use &Operand : Copy->operands())
    Operand.set(later(Operand));
  Copy->dropPoisonGeneratingAnnotations();
  Copy->dropUBImplyingAttrsAndMetadata();
  Copy->insertBefore(Inside.GetInsertPoint());
  return Copy;
}

Value *Stage::later(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I))
    return now(V);
  if (Value *Known = Made.lookup(I))
    return Known;
  auto *Phi = dyn_cast<PHINode>(I);
  Value *Result = !Phi                  ? repeat(*I)
                  : Steps.contains(Phi) ? advance(*Phi)
                                        : later(Found.Guesses.at(Phi));
  return Made[I] = Result;
}

} // namespace

void addPrefetches(const Loop &L, const Targets &Found,
                   const DenseMap<PHINode *, Value *> &Steps,
                   const ValueToValueMapTy &Map, Value *Distance,
                   Instruction *Setup) {
  constexpr unsigned EveryCache = 3, Data = 1;
  auto *Top = cast<BasicBlock>(Map.lookup(L.getHeader()));
  IRBuilder<> Outside(Setup), Inside(&*Top->getFirstInsertionPt());
  for (unsigned Level = 1, Levels = Found.levels(); Level <= Levels; ++Level) {
    Value *Iterations =
        Outside.CreateMul(Distance, Outside.getInt64(Levels + 1 - Level));
    Stage Ahead{L, Found, Steps, Map, Outside, Inside, Iterations};
    for (const Target &T : Found.List)
      if (T.Level == Level)
        Inside.CreateIntrinsic(
            Intrinsic::prefetch, T.Address->getType(),
            {Ahead.later(T.Address), Inside.getInt32(T.Written),
             Inside.getInt32(EveryCache), Inside.getInt32(Data)});
  }
}

} // namespace adapt
