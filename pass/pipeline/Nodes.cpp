#include "pass/pipeline/Nodes.h"

#include "pass/Versions.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace adapt {
namespace {

/// Adds an operation that issues after `Slots` slots of the node's have passed.
void append(adapt_op &Whole, const adapt_op &Part, unsigned Slots,
            unsigned Width) {
  if (!Whole.slots) {
    Whole = Part;
    return;
  }
  Whole.slots = Slots + Part.slots;
  Whole.last_write =
      std::max<unsigned>(Whole.last_write, Slots / Width + Part.last_write);
  Whole.ends_cycle = Part.ends_cycle;
  Whole.writes_freely &= Part.writes_freely;
  Whole.file = Part.file;
  Whole.registers = Part.registers;
  for (auto Use : ArrayRef(Part.use, Part.uses)) {
    auto *Same =
        std::find_if(Whole.use, Whole.use + Whole.uses,
                     [&](auto Other) { return Other.unit == Use.unit; });
    if (Same != Whole.use + Whole.uses)
      Same->cycles = std::min(Same->cycles + Use.cycles, UINT8_MAX);
    else if (Whole.uses < ADAPT_OP_UNITS)
      Whole.use[Whole.uses++] = Use;
  }
}

/// Nothing else in IR asks for a copy in a given place. The constraint is that
/// of Arm's floating-point registers; elsewhere few instructions overwrite.
InlineAsm *emptyAssembly(Type *Ty, const Triple &Target) {
  TypeSize Bits = Ty->getPrimitiveSizeInBits();
  bool Fits =
      Ty->isFloatTy() || Ty->isDoubleTy() ||
      (isa<FixedVectorType>(Ty) && Ty->getScalarSizeInBits() >= 8 &&
       !Ty->getScalarType()->is16bitFPTy() &&
       (Bits == TypeSize::getFixed(64) || Bits == TypeSize::getFixed(128)));
  if (!Fits || Target.isRISCV())
    return nullptr;
  return InlineAsm::get(FunctionType::get(Ty, Ty, false), "", "=w,0",
                        /*hasSideEffects=*/true);
}

} // namespace

void Nodes::addMoves(Body &Loop) {
  Triple Target = tripleOf(*Loop.L.getHeader()->getModule());
  // An instruction that is split over registers has no one operand to copy.
  DenseMap<const Instruction *, unsigned> Counts;
  for (const MachineOp &Op : Selected.Ops)
    ++Counts[Op.Owner];
  for (const MachineOp &Op : Selected.Ops) {
    InlineAsm *Empty = Op.Overwritten && Counts[Op.Owner] == 1
                           ? emptyAssembly(Op.Overwritten->getType(), Target)
                           : nullptr;
    if (!Empty)
      continue;
    CallInst *Move =
        CallInst::Create(Empty, Op.Overwritten, "", Op.Owner->getIterator());
    Move->setDoesNotThrow();
    Move->setOnlyAccessesInaccessibleMemory();
    Move->setDebugLoc(Op.Owner->getDebugLoc());
    find(reverse(Op.Owner->operands()), Op.Overwritten)->set(Move);
    Moves.insert(Move);
    Owners.insert(Move);
  }
}

/// Loads extend and deinterleave, and some instructions have two results.
Instruction *Nodes::producerToJoin(const Body &Loop, Instruction &I) const {
  if (!I.getNumOperands() || !Loop.defines(I.getOperand(0)) ||
      isa<PHINode>(I.getOperand(0)) ||
      any_of(drop_begin(I.operand_values()),
             [&](Value *V) { return Loop.defines(V); }))
    return nullptr;
  auto *From = cast<Instruction>(I.getOperand(0));
  bool OfLoad = isa<LoadInst>(From) && Owners.contains(From) &&
                (isa<ShuffleVectorInst>(I) || I.getType()->isStructTy() ||
                 (isa<CastInst>(I) && !I.getType()->isVectorTy()));
  return OfLoad || isa<ExtractValueInst>(I) ? From : nullptr;
}

void Nodes::joinConsumers(Body &Loop, Instruction &I) {
  if (I.use_empty() || Loop.isResult(&I) ||
      any_of(I.users(), IsaPred<PHINode>) || any_of(I.users(), [&](User *U) {
        return Joins.lookup(cast<Instruction>(U)) == &I;
      }))
    return;
  if (isa<LoadInst>(I)) {
    Instruction *Root = I.user_back();
    while (Instruction *Next = Joins.lookup(Root))
      Root = Next;
    if (I.hasOneUse() && I.comesBefore(Root) &&
        none_of(make_range(I.getIterator(), std::next(Root->getIterator())),
                IsaPred<StoreInst>))
      Joins[&I] = Root;
    return;
  }
  if (I.isIntDivRem() && !I.hasOneUse())
    return;
  while (!I.hasOneUse()) {
    Instruction *Copy = I.clone();
    Copy->insertAfter(&I);
    Joins[Copy] = I.user_back();
    I.use_begin()->set(Copy);
  }
  Joins[&I] = I.user_back();
}

void Nodes::addCosts() {
  unsigned Width = Selected.Core.width;
  SmallVector<unsigned> Offsets; // cycles from the start of each one's node
  for (const MachineOp &Op : Selected.Ops) {
    unsigned Index = IndexOf.at(Op.Owner), Slots = All[Index].Cost.slots;
    for (MachineOp::Read From : Op.Reads)
      if (!From.Distance && IndexOf.at(Selected.Ops[From.Op].Owner) == Index)
        Slots = std::max(Slots, (Offsets[From.Op] + From.Latency) * Width);
    Offsets.push_back(Slots / Width);
    append(All[Index].Cost, Op.Cost, Slots, Width);
  }
  DenseSet<unsigned> Results;
  for (auto [Op, Offset] : zip(Selected.Ops, Offsets))
    for (MachineOp::Read From : Op.Reads) {
      unsigned Source = IndexOf.at(Selected.Ops[From.Op].Owner);
      unsigned Index = IndexOf.at(Op.Owner),
               Arrival = Offsets[From.Op] + From.Latency;
      if (Source == Index && !From.Distance)
        continue;
      Results.insert(From.Op);
      unsigned &Latency = Latencies[{Source, Index}];
      Latency = std::max(Latency, Arrival - std::min(Arrival, Offset));
    }
  // A wide value takes several registers, and a node may need some of its own.
  SmallVector<std::array<unsigned, 2>> Held(All.size());
  for (auto [Index, Op] : enumerate(Selected.Ops))
    if (unsigned Owner = IndexOf.at(Op.Owner);
        Op.Cost.file == All[Owner].Cost.file)
      Held[Owner][Results.contains(Index)] += Op.Cost.registers;
  for (auto [N, Registers] : zip(All, Held)) {
    constexpr unsigned MostTemporaries = 4;
    N.Cost.registers = std::max<unsigned>(N.Cost.registers, Registers[1]);
    unsigned &Spare = Temporaries[N.Cost.file];
    Spare = std::clamp(Registers[0] / 2, Spare, MostTemporaries);
  }
  for (auto [Index, N] : enumerate(All))
    if (N.IsMove) {
      const adapt_op &User = All[IndexOf.at(N.Parts.front()->user_back())].Cost;
      N.Cost = Selected.Move[User.file];
      N.Cost.file = User.file;
      N.Cost.registers = User.registers;
    }
}

/// The back end keeps a narrow integer in a full register, and spares
/// extensions by what it knows of the upper bits. It splits or widens an odd
/// vector together with its readers. Neither works across a back edge.
void Nodes::markPerishable(const Body &Loop, const TargetTransformInfo &TTI) {
  DenseSet<const Value *> UpperBitsMatter;
  auto ReadsUpperBits = [&](const User *U) {
    const auto *I = cast<Instruction>(U);
    bool Modular = isa<TruncInst, FreezeInst, SelectInst>(I) ||
                   I->isBitwiseLogicOp() ||
                   is_contained({Instruction::Add, Instruction::Sub,
                                 Instruction::Mul, Instruction::Shl},
                                I->getOpcode());
    return Modular ? UpperBitsMatter.contains(I)
                   : !isa<StoreInst, PHINode, InsertElementInst>(I);
  };
  for (Instruction &I : reverse(Loop.block())) {
    Type *Ty = I.getType();
    if (isa<PHINode, StoreInst>(I) || Ty->isPointerTy() || Ty->isStructTy() ||
        TTI.isTypeLegal(Ty))
      continue;
    if (!Ty->isIntegerTy() || Ty->isIntegerTy(1) ||
        any_of(I.users(), ReadsUpperBits))
      UpperBitsMatter.insert(&I);
    unsigned Index = IndexOf.at(&I);
    if (UpperBitsMatter.contains(&I) && any_of(I.users(), [&](User *U) {
          return lookupOr(IndexOf, U, Index) != Index;
        }))
      All[Index].Cost.perishable = true;
  }
}

Nodes::Nodes(Body &Loop, const Selection &Selected,
             const TargetTransformInfo &TTI)
    : Selected(Selected) {
  for (const MachineOp &Op : Selected.Ops)
    Owners.insert(Op.Owner);
  addMoves(Loop);
  auto IsFolded = [&](Instruction &I) {
    return !isa<PHINode, StoreInst>(I) && !Owners.contains(&I) &&
           !Joins.contains(&I);
  };
  for (Instruction &I : Loop.block())
    if (Instruction *From = IsFolded(I) ? producerToJoin(Loop, I) : nullptr)
      Joins[&I] = From;
  for (Instruction &I : reverse(Loop.block()))
    if (IsFolded(I))
      joinConsumers(Loop, I);

  for (Instruction &I : Loop.block())
    if (!isa<PHINode>(I) && !Joins.contains(&I)) {
      IndexOf[&I] = All.size();
      All.emplace_back().IsMove = Moves.contains(&I);
    }
  for (Instruction &I : Loop.block()) {
    if (isa<PHINode>(I))
      continue;
    Instruction *Root = &I;
    while (Instruction *Next = Joins.lookup(Root))
      Root = Next;
    unsigned Index = IndexOf.at(Root);
    IndexOf[&I] = Index;
    All[Index].Parts.push_back(&I);
  }
  addCosts();
  markPerishable(Loop, TTI);
}

} // namespace adapt
