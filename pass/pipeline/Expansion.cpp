#include "pass/pipeline/Expansion.h"

#include "pass/Versions.h"
#include "pass/pipeline/Pinning.h"

using namespace llvm;

namespace adapt {
namespace {

Value *advance(IRBuilderBase &B, Value *Pointer, int64_t Bytes) {
  Type *Ty =
      B.GetInsertBlock()->getDataLayout().getIndexType(Pointer->getType());
  return Bytes ? B.CreatePtrAdd(Pointer, ConstantInt::getSigned(Ty, Bytes))
               : Pointer;
}

} // namespace

Expansion::Expansion(const Graph &G, const adapt_kernel &Schedule,
                     Setting Setup)
    : G(G), Schedule(Schedule),
      Overlapped(Schedule.stages - 1 + Schedule.unroll),
      Given(std::move(Setup)), B(G.Loop.SE.getContext()) {
  emitRamp(Prologue);
  placeCursors();
  B.CreateBr(Given.Blocks[Kernel]);
  emitLoop(Kernel, Schedule, 0, Given.Passes, Given.Blocks[Epilogue]);
  emitRamp(Epilogue);
  if (Given.Blocks[Remainder]) {
    B.CreateCondBr(B.CreateIsNull(Given.LeftOver), Given.Done,
                   Given.Blocks[Remainder]);
    adapt_kernel Rolled;
    adapt_keep_order(&G.Plain, 1, &Rolled);
    emitLoop(Remainder, Rolled, Overlapped, Given.LeftOver, Given.Done);
  } else {
    B.CreateBr(Given.Done);
  }
  closePhis();
}

Value *Expansion::last(Value *V) {
  PHINode *Phi = PHINode::Create(V->getType(), 2, "", Given.Done->begin());
  for (Part In : {Epilogue, Remainder})
    if (Given.Blocks[In])
      Phi->addIncoming(valueOf(V, Overlapped - (In == Epilogue), In),
                       Given.Blocks[In]);
  closePhis();
  return Phi;
}

Value *Expansion::valueOf(Value *V, int Iteration, Part In) {
  if (!G.Loop.defines(V))
    return lookupOr(Given.Inputs, V, V);
  if (auto Same = G.Links.find(V);
      Same != G.Links.end() && Iteration >= int(Same->second.Distance))
    return valueOf(Same->second.Source, Iteration - Same->second.Distance, In);
  if (Value *Found = Made[In].lookup({V, Iteration}))
    return Found;
  if (In == Epilogue)
    return valueOf(V, Iteration, Kernel);
  if (In == Prologue)
    return Made[In][{V, Iteration}] = initial(V, Iteration);
  PHINode *Phi = carry(valueOf(V, Iteration, Part(In - 1)), In);
  OpenPhis.push_back(
      {Phi, V, Iteration + (In == Kernel ? Schedule.unroll : 1), In});
  return Made[In][{V, Iteration}] = Phi;
}

/// The value of a link that reaches back to before the loop. A forwarded load
/// is done ahead of all the loop's stores, none of which comes between.
Value *Expansion::initial(Value *V, int Iteration) {
  if (auto *Phi = dyn_cast<PHINode>(V))
    return valueOf(Phi->getIncomingValue(0), 0, Prologue);
  const Access &A = *G.Loop.Streamed.at(V);
  IRBuilderBase::InsertPointGuard Restore(B);
  B.SetInsertPoint(Given.Blocks[Prologue], Given.Blocks[Prologue]->begin());
  B.SetCurrentDebugLocation(A.Copy->getDebugLoc());
  Instruction *Load = A.Copy->clone();
  Load->setOperand(0, address(A, Iteration, Prologue));
  return B.Insert(Load);
}

Value *Expansion::address(const Access &A, int Iteration, Part In) {
  unsigned Index = A.group();
  Cursor From = In == Prologue ? Cursor{Given.GroupStarts[Index], 0}
                               : Cursors[A.stream()];
  int64_t Offset =
      A.Offset + Iteration * G.Loop.Groups[Index].Step - From.Offset;
  return advance(B, From.Pointer, Offset);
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
      if (const Access *A = G.Loop.Streamed.lookup(I))
        Copy->setOperand(A->Address->getOperandNo(),
                         address(*A, Iteration, In));
      Result = B.Insert(Copy);
      if (Given.Pinned)
        keepApart(*Copy, *I);
    }
    Made[In][{I, Iteration}] = Result;
  }
}

/// The passes before the first, or after the last, less the iterations that do
/// not exist.
void Expansion::emitRamp(Part In) {
  B.SetInsertPoint(Given.Blocks[In]);
  int Unroll = Schedule.unroll,
      Passes = divideCeil(Schedule.stages - 1, Unroll);
  SmallVector<int> Next(ArrayRef(Schedule.lead, G.Plain.ops));
  for (int &Iteration : Next)
    Iteration += In == Prologue ? -Passes * Unroll : Unroll;
  while (Passes--)
    for (unsigned Op : ArrayRef(Schedule.step, Schedule.steps))
      if (Op < G.Plain.ops)
        if (int Iteration = Next[Op]++;
            Iteration >= 0 && Iteration < Overlapped)
          emit(*G.NodeOf[Op], Iteration, In);
}

PHINode *Expansion::carry(Value *Start, Part In) {
  BasicBlock *Block = Given.Blocks[In];
  PHINode *Phi = PHINode::Create(Start->getType(), 2);
  Phi->insertInto(Block, Block->getFirstNonPHIIt());
  Phi->addIncoming(Start, Given.Blocks[In - 1]);
  return Phi;
}

Value *Expansion::hidden(Value *Next, Part In) {
  return Given.Pinned ? hideInduction(Next, *Given.Blocks[In]) : Next;
}

void Expansion::closePhis() {
  while (!OpenPhis.empty()) {
    auto [Phi, V, Iteration, In] = OpenPhis.pop_back_val();
    Phi->addIncoming(hidden(valueOf(V, Iteration, In), In), Given.Blocks[In]);
  }
}

/// Each pointer stands just below the addresses of a pass, as targets have the
/// most room for positive offsets. The back end would merge the update into an
/// access at the pointer's old or new place, and so move it.
void Expansion::placeCursors() {
  for (const Stream &S : G.Loop.Streams)
    Cursors.push_back({Given.GroupStarts[S.Group], 0});
  for (unsigned Index : G.Moving) {
    const Group &Of = G.Loop.Groups[G.Loop.Streams[Index].Group];
    Cursor &At = Cursors[Index];
    int64_t Lowest = INT64_MAX, Last = 0, Size = 1;
    SmallVector<int> Next(ArrayRef(Schedule.lead, G.Plain.ops));
    for (unsigned Op : ArrayRef(Schedule.step, Schedule.steps)) {
      if (Op >= G.Plain.ops)
        continue;
      for (Instruction *I : G.NodeOf[Op]->Parts)
        if (const Access *A = G.Loop.Streamed.lookup(I);
            A && A->Stream == Index && !G.isLinked(I)) {
          Last = A->Offset + Next[Op] * Of.Step;
          Lowest = std::min(Lowest, Last);
          Size = std::max(Size, A->Size);
        }
      ++Next[Op];
    }
    At.Offset = Lowest - Size;
    if (Last - At.Offset == Schedule.unroll * Of.Step)
      At.Offset -= Size;
    At.Pointer = advance(B, At.Pointer, At.Offset);
  }
}

void Expansion::emitLoop(Part In, const adapt_kernel &Order, int First,
                         Value *Count, BasicBlock *Exit) {
  BasicBlock *Block = Given.Blocks[In];
  DebugLoc Latch = G.Loop.L.getHeader()->getTerminator()->getDebugLoc();
  bool Fences = Given.Pinned && In == Kernel;
  B.SetInsertPoint(Block);
  Value *Counter = carry(Count, In);
  for (unsigned Index : G.Moving)
    Cursors[Index].Pointer = carry(Cursors[Index].Pointer, In);
  auto Update = [&](Value *&Carried, Value *Next) {
    Value *Phi = std::exchange(Carried, hidden(Next, In));
    cast<PHINode>(Phi)->addIncoming(Carried, Block);
  };
  SmallVector<int> Next(ArrayRef(Order.lead, G.Plain.ops));
  for (unsigned Op : ArrayRef(Order.step, Order.steps - 1)) {
    B.SetCurrentDebugLocation(Latch);
    Value *Fenced = nullptr;
    if (Op < G.Plain.ops) {
      int Iteration = First + Next[Op]++;
      emit(*G.NodeOf[Op], Iteration, In);
      // A second use keeps the back end from regrouping a sum over iterations.
      Instruction *Result = G.NodeOf[Op]->Parts.back();
      if (Result->isAssociative() &&
          !Result->getType()->isIntOrIntVectorTy(1) &&
          any_of(Result->users(), IsaPred<PHINode>))
        Fenced = valueOf(Result, Iteration, In);
    } else if (Op - G.Plain.ops < G.Moving.size()) {
      unsigned Index = G.Moving[Op - G.Plain.ops];
      int64_t Stride =
          Order.unroll * G.Loop.Groups[G.Loop.Streams[Index].Group].Step;
      Cursor &At = Cursors[Index];
      Value *Ahead = advance(B, At.Pointer, Stride);
      if (Fences)
        keepApart(*cast<GetElementPtrInst>(Ahead));
      Update(At.Pointer, Ahead);
      At.Offset += Stride;
    } else {
      Update(Counter, B.CreateAdd(Counter, Constant::getAllOnesValue(
                                               Counter->getType())));
    }
    if (Fences && G.Plain.op[Op].slots)
      addFence(B, Fenced ? Fenced : Counter);
  }
  B.SetCurrentDebugLocation(Latch);
  B.CreateCondBr(B.CreateIsNotNull(Counter), Block, Exit);
}

} // namespace adapt
