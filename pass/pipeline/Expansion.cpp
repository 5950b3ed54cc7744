#include "pass/pipeline/Expansion.h"

#include "pass/pipeline/Probe.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace adapt {

Expansion::Expansion(const Graph &G, const adapt_kernel &Schedule, Setting Given)
    : G(G), Schedule(Schedule), Given(std::move(Given)),
      B(G.Loop.SE.getContext()) {
  for (const Stream &S : G.Loop.Streams)
    Cursors.push_back({this->Given.GroupStarts[S.Group], 0});
  emitRamp(Prologue);
  emitKernel();
  emitRamp(Epilogue);
  closePhis();
}

Value *Expansion::last(Value *V, bool After) {
  Value *Found = valueOf(V, Schedule.stages + Schedule.unroll - 2 + After, Epilogue);
  closePhis();
  return Found;
}

Value *Expansion::valueOf(Value *V, int Iteration, Part In) {
  if (!G.Loop.defines(V))
    return Given.Inputs.lookup_or(V, V);
  if (auto Same = G.Links.find(V);
      Same != G.Links.end() && Iteration >= int(Same->second.Distance))
    return valueOf(Same->second.Source, Iteration - Same->second.Distance, In);
  if (Value *Found = Made[In].lookup({V, Iteration}))
    return Found;
  if (In == Epilogue)
    return valueOf(V, Iteration, Kernel);
  if (In == Prologue)
    return Made[In][{V, Iteration}] = initial(V, Iteration);
  PHINode *Phi = carry(valueOf(V, Iteration, Prologue));
  OpenPhis.push_back({Phi, V, Iteration + Schedule.unroll});
  return Made[In][{V, Iteration}] = Phi;
}

/// The value of a link that reaches back to before the loop. A forwarded load is
/// done ahead of all the loop's stores, none of which comes between.
Value *Expansion::initial(Value *V, int Iteration) {
  if (auto *Phi = dyn_cast<PHINode>(V))
    return valueOf(Phi->getIncomingValue(0), 0, Prologue);
  const Access &A = *G.Loop.accessOf(V);
  IRBuilderBase::InsertPointGuard Restore(B);
  B.SetInsertPoint(Given.Blocks[Prologue], Given.Blocks[Prologue]->begin());
  B.SetCurrentDebugLocation(A.Copy->getDebugLoc());
  Instruction *Load = A.Copy->clone();
  Load->setOperand(0, address(A, Iteration, Prologue));
  return B.Insert(Load);
}

Value *Expansion::address(const Access &A, int Iteration, Part In) {
  unsigned Index = A.Group.value();
  Cursor From = In == Prologue ? Cursor{Given.GroupStarts[Index], 0}
                               : Cursors[A.Stream.value()];
  int64_t Offset = A.Offset + Iteration * G.Loop.Groups[Index].Step - From.Offset;
  Type *Ty = G.Loop.SE.getEffectiveSCEVType(From.Pointer->getType());
  return Offset ? B.CreatePtrAdd(From.Pointer, ConstantInt::getSigned(Ty, Offset))
                : From.Pointer;
}

void Expansion::emit(const Node &N, int Iteration, Part In) {
  for (Instruction *I : N.Parts) {
    if (G.isLinked(I))
      continue;
    Value *Result = nullptr;
    if (N.IsMove && In != Kernel) {
      Result = valueOf(I->getOperand(0), Iteration, In);
    } else {
      B.SetCurrentDebugLocation(I->getDebugLoc());
      Instruction *Copy = I->clone();
      for (Use &Operand : Copy->operands())
        Operand.set(valueOf(Operand, Iteration, In));
      if (const Access *A = G.Loop.accessOf(I); A && A->Stream)
        Copy->setOperand(A->pointerIndex(), address(*A, Iteration, In));
      if (Given.Pinned && In == Kernel && isPinnedByVolatile(*I))
        makeVolatile(*Copy);
      Result = B.Insert(Copy);
    }
    Made[In][{I, Iteration}] = Result;
  }
}

/// The passes before the first, or after the last, less the iterations that do
/// not exist.
void Expansion::emitRamp(Part In) {
  B.SetInsertPoint(Given.Blocks[In]);
  int Unroll = Schedule.unroll, Passes = divideCeil(Schedule.stages - 1, Unroll);
  SmallVector<int> Next(ArrayRef(Schedule.lead, G.Plain.ops));
  for (int &Iteration : Next)
    Iteration += In == Prologue ? -Passes * Unroll : Unroll;
  while (Passes--)
    for (unsigned Op : ArrayRef(Schedule.step, Schedule.steps))
      if (Op < G.Plain.ops)
        if (int Iteration = Next[Op]++;
            Iteration >= 0 && Iteration < Schedule.stages - 1 + Unroll)
          emit(*G.NodeOf[Op], Iteration, In);
}

PHINode *Expansion::carry(Value *Start) {
  BasicBlock *Block = Given.Blocks[Kernel];
  PHINode *Phi = PHINode::Create(Start->getType(), 2);
  Phi->insertInto(Block, Block->getFirstNonPHIIt());
  Phi->addIncoming(Start, Given.Blocks[Prologue]);
  return Phi;
}

Value *Expansion::hidden(Value *Next) {
  auto *Update = dyn_cast<Instruction>(Next);
  if (!Given.Pinned || !Update || Update->getParent() != Given.Blocks[Kernel] ||
      !isa<GetElementPtrInst, AddOperator>(Next))
    return Next;
  return new FreezeInst(Next, "", std::next(Update->getIterator()));
}

void Expansion::closePhis() {
  while (!OpenPhis.empty()) {
    auto [Phi, V, Iteration] = OpenPhis.pop_back_val();
    Phi->addIncoming(hidden(valueOf(V, Iteration, Kernel)), Given.Blocks[Kernel]);
  }
}

void Expansion::emitKernel() {
  BasicBlock *Block = Given.Blocks[Kernel];
  DebugLoc Latch = G.Loop.L.getHeader()->getTerminator()->getDebugLoc();
  B.SetCurrentDebugLocation(Latch);
  // Each pointer stands at the lowest address of a pass, as targets have the
  // most room for positive offsets.
  for (unsigned Index : G.Moving) {
    const Group &Of = G.Loop.Groups[G.Loop.Streams[Index].Group];
    Cursor &At = Cursors[Index];
    At.Offset = INT64_MAX;
    for (auto [Op, N] : enumerate(G.NodeOf))
      for (Instruction *I : N->Parts)
        if (const Access *A = G.Loop.accessOf(I); A && A->Stream == Index && !G.isLinked(I))
          for (int Copy : {0, Schedule.unroll - 1})
            At.Offset = std::min(At.Offset, A->Offset + (Schedule.lead[Op] + Copy) * Of.Step);
    At.Pointer = carry(B.CreatePtrAdd(At.Pointer, B.getInt32(At.Offset)));
  }
  B.CreateBr(Block);

  B.SetInsertPoint(Block);
  Value *Counter = carry(Given.Passes);
  auto Advance = [&](Value *&Carried, Value *Next) {
    Value *Phi = std::exchange(Carried, hidden(Next));
    cast<PHINode>(Phi)->addIncoming(Carried, Block);
  };
  SmallVector<int> Next(ArrayRef(Schedule.lead, G.Plain.ops));
  for (unsigned Op : ArrayRef(Schedule.step, Schedule.steps - 1)) {
    B.SetCurrentDebugLocation(Latch);
    Value *Fenced = nullptr;
    if (Op < G.Plain.ops) {
      emit(*G.NodeOf[Op], Next[Op], Kernel);
      // A second use keeps the back end from regrouping a sum.
      Instruction *Result = G.NodeOf[Op]->Parts.back();
      if (Result->getType()->getScalarSizeInBits() > 1 && (isa<BinaryOperator, MinMaxIntrinsic>(Result)))
        Fenced = valueOf(Result, Next[Op], Kernel);
      ++Next[Op];
    } else if (Op - G.Plain.ops < G.Moving.size()) {
      unsigned Index = G.Moving[Op - G.Plain.ops];
      int64_t Stride = Schedule.unroll * G.Loop.Groups[G.Loop.Streams[Index].Group].Step;
      Cursor &At = Cursors[Index];
      // Merged into an access, the update would move.
      Value *From = Given.Pinned ? B.CreateFreeze(At.Pointer) : At.Pointer;
      Advance(At.Pointer, B.CreatePtrAdd(From, B.getInt32(Stride)));
      At.Offset += Stride;
    } else {
      Advance(Counter, B.CreateAdd(Counter, Constant::getAllOnesValue(Counter->getType())));
    }
    // An invariant operand would let the fence be hoisted.
    if (Given.Pinned && G.Plain.op[Op].slots)
      B.CreateIntrinsic(Intrinsic::fake_use, {}, {Fenced ? Fenced : Counter});
  }
  B.SetCurrentDebugLocation(Latch);
  B.CreateCondBr(B.CreateIsNotNull(Counter), Block, Given.Blocks[Epilogue]);
}

} // namespace adapt
