#include "pass/ahead/Prefetches.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace adapt {
namespace {

/// Zeros, which stand in for the program's memory where a guard fails.
Constant *decoy(Module &M) {
  constexpr StringLiteral Name = "adapt.decoy";
  Type *Bytes = ArrayType::get(Type::getInt8Ty(M.getContext()), GuardedBytes);
  return M.getOrInsertGlobal(Name, Bytes, [&] {
    auto *Zeros =
        new GlobalVariable(M, Bytes, true, GlobalValue::PrivateLinkage,
                           Constant::getNullValue(Bytes), Name);
    Zeros->setAlignment(Align(GuardedBytes));
    return Zeros;
  });
}

/// The values of one later iteration.
class Stage {
public:
  Stage(const DenseMap<Value *, Value *> &Steps, const ValueToValueMapTy &Map,
        IRBuilder<> &Outside, IRBuilder<> &Inside, Value *Iterations)
      : Steps(Steps), Map(Map), Outside(Outside), Inside(Inside),
        Iterations(Iterations) {}

  void prefetch(const Target &T);

private:
  Value *now(Value *V) const {
    Value *Copy = Map.lookup(V);
    return Copy ? Copy : V;
  }
  Value *later(const Slice *S);
  Value *advance(Value *Counter);
  Value *repeat(const Slice &S);
  Value *guarded(const Slice *Guard, Value *V);

  const DenseMap<Value *, Value *> &Steps;
  const ValueToValueMapTy &Map;
  IRBuilder<> &Outside, &Inside;
  Value *Iterations;
  DenseMap<const Slice *, Value *> Made;
};

Value *Stage::advance(Value *Counter) {
  Value *Step = now(Steps.at(Counter));
  Value *Offset = Outside.CreateMul(
      Step, Outside.CreateZExtOrTrunc(Iterations, Step->getType()));
  return Counter->getType()->isPointerTy()
             ? Inside.CreatePtrAdd(now(Counter), Offset)
             : Inside.CreateAdd(now(Counter), Offset);
}

/// An address or divisor, or a harmless one if Guard fails. A branch would be
/// mispredicted as often as the program's own.
Value *Stage::guarded(const Slice *Guard, Value *V) {
  if (!Guard)
    return V;
  Value *Choice = Inside.CreateSelect(
      later(Guard), V,
      V->getType()->isPointerTy() ? decoy(*Inside.GetInsertBlock()->getModule())
                                  : ConstantInt::get(V->getType(), 1));
  if (auto *Select = dyn_cast<SelectInst>(Choice))
    Select->setMetadata(LLVMContext::MD_unpredictable,
                        MDBuilder(V->getContext()).createUnpredictable());
  return Choice;
}

Value *Stage::repeat(const Slice &S) {
  Instruction *Copy = cast<Instruction>(S.Source)->clone();
  for (auto [Operand, Part] : zip(Copy->operands(), S.Operands))
    Operand.set(later(Part));
  Use &Critical = *std::prev(Copy->op_end());
  Critical.set(guarded(S.Guard, Critical));
  // What was promised of the original need not hold of a stale value.
  Copy->dropPoisonGeneratingAnnotations();
  Copy->dropUBImplyingAttrsAndMetadata();
  Copy->insertBefore(Inside.GetInsertPoint());
  return Copy;
}

Value *Stage::later(const Slice *S) {
  if (Value *Known = Made.lookup(S))
    return Known;
  Value *Result = nullptr;
  switch (S->Kind) {
  case Slice::Invariant:
    return now(S->Source);
  case Slice::Counter:
    Result = advance(S->Source);
    break;
  case Slice::Operation:
    Result = repeat(*S);
    break;
  case Slice::Taken:
  case Slice::NotTaken:
    Result = later(S->Operands.front());
    if (S->Kind == Slice::NotTaken)
      Result = Inside.CreateNot(Result);
    if (S->Guard)
      Result = Inside.CreateLogicalAnd(later(S->Guard), Result);
  }
  return Made[S] = Result;
}

void Stage::prefetch(const Target &T) {
  constexpr unsigned EveryCache = 3, Data = 1;
  Value *Address = guarded(T.Guard, later(T.Address));
  auto At = [&](int64_t Offset) {
    Inside.CreateIntrinsic(
        Intrinsic::prefetch, Address->getType(),
        {Inside.CreatePtrAdd(Address, Inside.getInt64(Offset)),
         Inside.getInt32(T.Written), Inside.getInt32(EveryCache),
         Inside.getInt32(Data)});
  };
  // A record may straddle two lines.
  At(T.Lowest);
  if (T.Highest != T.Lowest)
    At(T.Highest);
}

} // namespace

void addPrefetches(const Loop &L, const Targets &Found,
                   const DenseMap<Value *, Value *> &Steps,
                   const ValueToValueMapTy &Map, Value *Distance,
                   Instruction *Setup) {
  auto *Top = cast<BasicBlock>(Map.lookup(L.getHeader()));
  IRBuilder<> Outside(Setup), Inside(&*Top->getFirstInsertionPt());
  for (unsigned Left = Found.stages(); Left; --Left) {
    Stage Ahead(Steps, Map, Outside, Inside,
                Outside.CreateMul(Distance, Outside.getInt64(Left)));
    for (const Target &T : Found.List)
      if (Found.stages(T.Address->Level) == Left)
        Ahead.prefetch(T);
  }
}

} // namespace adapt
