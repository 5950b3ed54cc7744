#include "pass/pipeline/Machine.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned FloatFile = 1;

unsigned fileOf(Type *Ty) {
  return Ty->isIntOrPtrTy() || Ty->isStructTy() ? IntegerFile : FloatFile;
}

Machine::Operation operationOf(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
    return Machine::Load;
  case Instruction::Store:
    return Machine::Store;
  case Instruction::Mul:
    return Machine::Multiply;
  case Instruction::FMul:
    return Machine::FloatMultiply;
  case Instruction::FDiv:
  case Instruction::FRem:
    return Machine::FloatDivide;
  case Instruction::Call:
    if (is_contained({Intrinsic::fma, Intrinsic::fmuladd},
                     cast<CallInst>(I).getIntrinsicID()))
      return Machine::FloatMultiplyAdd;
    if (cast<CallInst>(I).getIntrinsicID() == Intrinsic::sqrt)
      return Machine::FloatDivide;
    [[fallthrough]];
  default:
    if (I.isIntDivRem())
      return isa<Constant>(I.getOperand(1)) ? Machine::Multiply
                                            : Machine::Divide;
    return I.getType()->isFPOrFPVectorTy() ||
                   isa<FCmpInst, FPToSIInst, FPToUIInst>(I)
               ? Machine::FloatAdd
               : Machine::Integer;
  }
}

/// The body's instructions belong to no function, which TargetTransformInfo's
/// costs would need.
bool isFree(const Instruction &I, const DataLayout &DL) {
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return Cast->isNoopCast(DL) ||
           (I.getType()->isIntegerTy() &&
            (isa<TruncInst>(I) ||
             (isa<ZExtInst, SExtInst>(I) && isa<LoadInst>(I.getOperand(0)))));
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return Address->hasAllConstantIndices() &&
           all_of(I.users(), IsaPred<LoadInst, StoreInst>);
  return isa<PHINode, FreezeInst, ExtractValueInst>(I);
}

} // namespace

Machine Machine::typicalOutOfOrder() {
  enum : uint8_t { Alu, Multiplier, Loader, Storer, Float, Divider };
  Machine Typical;
  Typical.InOrder = false;
  Typical.Core = {4, {4, 1, 2, 1, 2, 1}, false, {}, {}};
  // A load's latency is that of reading what has just been stored.
  Typical.Timings = {{{1, Alu, 1},
                      {3, Multiplier, 1},
                      {14, Divider, 6},
                      {7, Loader, 1},
                      {1, Storer, 1},
                      {3, Float, 1},
                      {4, Float, 1},
                      {5, Float, 1},
                      {14, Divider, 5},
                      {1, Alu, 1}}};
  return Typical;
}

Machine Machine::superpipelined(unsigned Degree) {
  Machine Described;
  Described.Core.width = Described.Core.units[0] = 1;
  Described.Timings.fill({Degree, 0, 1});
  return Described;
}

Selection Machine::select(const Body &Loop,
                          const TargetTransformInfo &TTI) const {
  auto CostOf = [&](Operation Kind, Type *Result) {
    const Timing &Given = Timings[Kind];
    adapt_op Cost{};
    Cost.slots = Cost.uses = 1;
    Cost.first_write = Cost.last_write = Given.Latency;
    Cost.use[0] = {uint8_t(Given.Unit), uint8_t(Given.Occupancy)};
    Cost.file = fileOf(Result);
    Cost.registers = !Result->isVoidTy();
    return Cost;
  };
  LLVMContext &Context = Loop.SE.getContext();
  Selection Selected;
  Selected.Addition = CostOf(Integer, Type::getInt32Ty(Context));
  Selected.Branch = CostOf(Branch, Type::getVoidTy(Context));
  SmallPtrSet<Value *, 16> Invariants;
  for (Instruction &I : Loop.block()) {
    if (isFree(I, Loop.SE.getDataLayout()))
      continue;
    Selected.Ops.push_back({&I, CostOf(operationOf(I), I.getType()), {}});
    const Access *A = Loop.Streamed.lookup(&I);
    for (Use &Operand : I.operands())
      if (!Loop.defines(Operand) &&
          !isa<ConstantInt, UndefValue, Function>(Operand) &&
          !(A && A->Address == &Operand))
        Invariants.insert(Operand);
  }
  Selected.Core = Core;
  for (unsigned File : {IntegerFile, FloatFile}) {
    // The stack and frame pointers are among the integer registers.
    int Count = uint8_t(Core.registers[File]);
    if (!Count)
      Count = std::clamp<int>(
          TTI.getNumberOfRegisters(TTI.getRegisterClassForType(
              false, File == FloatFile ? Type::getDoubleTy(Context)
                                       : Type::getInt32Ty(Context))) -
              2 * (File == IntegerFile),
          0, INT8_MAX);
    Count -= count_if(Invariants,
                      [&](Value *V) { return fileOf(V->getType()) == File; });
    Selected.Core.registers[File] = Selected.Core.scratch[File] =
        std::max(Count, 0);
  }
  return Selected;
}

} // namespace adapt
