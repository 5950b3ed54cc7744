#include "pass/omp/Lowering.h"

#include "pass/omp/KnownCalls.h"
#include "runtime/abi.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr StringLiteral HidingConstraints = "=r,0";
constexpr uint64_t LargestCopiedPartial = 64;

bool asks(const CallBase &Call, StringRef Question) {
  return Call.getCalledOperand()->getName().starts_with(Question);
}

/// A thread that has a whole loop as its first chunk has no second one, which
/// the optimiser cannot work out. The chunk loop is the outermost one after
/// Init whose latch compares a value made from the stride.
void endAfterFirstChunk(CallBase &Init, const LoopInfo &LI) {
  SmallVector<User *> Work(ShareOperands(Init).Stride->users());
  erase_if(Work, [](User *U) { return !isa<LoadInst>(U); });
  SmallPtrSet<User *, 16> Seen;
  while (!Work.empty()) {
    auto *I = cast<Instruction>(Work.pop_back_val());
    if (isa<PHINode, StoreInst>(I) || !Seen.insert(I).second)
      continue;
    append_range(Work, I->users());
    auto *Latch = dyn_cast<BranchInst>(I);
    const Loop *L = LI.getLoopFor(I->getParent());
    if (Latch && L && L->getLoopLatch() == I->getParent() &&
        L->getParentLoop() == LI.getLoopFor(Init.getParent()) &&
        L->isLoopExiting(I->getParent()) &&
        isa<ICmpInst>(Latch->getCondition()))
      Latch->setCondition(ConstantInt::getBool(
          I->getContext(), Latch->getSuccessor(0) != L->getHeader()));
  }
}

class Lowering {
public:
  /// Team is null for a team of one.
  Lowering(Function &F, bool HideConstants, const LogicalTeam *Team)
      : F(F), B(F.getContext()), HideConstants(HideConstants), Team(Team),
        Thread(Team ? Team->Thread : B.getInt32(0)),
        Size(Team ? Team->Size : B.getInt32(1)) {}

  void run() {
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(F))
      if (Role R = roleOf(&I); isConstruct(R) || R == Role::TeamQuery)
        Calls.push_back(cast<CallBase>(&I));
    // A loop that is called parallel may owe its order to calls that are about
    // to go.
    if (any_of(Calls,
               [](CallBase *Call) { return roleOf(*Call) == Role::Turn; }))
      for (Instruction &I : instructions(F))
        I.setMetadata(LLVMContext::MD_access_group, nullptr);
    DominatorTree DT(F);
    LoopInfo LI(DT);
    for (CallBase *Call : Calls)
      if (roleOf(*Call) == Role::StaticInit &&
          scheduleOf(*Call) == Schedule::RoundRobin) {
        if (stepsByStride(*Call))
          Stepping.insert(Call);
        else
          endAfterFirstChunk(*Call, LI);
      }
    for (CallBase *Call : Calls) {
      if (auto *Invoke = dyn_cast<InvokeInst>(Call))
        Call = changeToCall(Invoke);
      if (Team && (roleOf(*Call) == Role::Barrier ||
                   asks(*Call, "omp_get_max_threads")))
        continue;
      B.SetInsertPoint(Call);
      Value *Result = lower(*Call);
      if (!Call->getType()->isVoidTy())
        Call->replaceAllUsesWith(
            Result ? B.CreateZExtOrTrunc(Result, Call->getType())
                   : Constant::getNullValue(Call->getType()));
      Call->eraseFromParent();
    }
  }

private:
  Value *lower(CallBase &Call) {
    switch (roleOf(Call)) {
    case Role::StaticInit:
      lowerStaticInit(Call);
      return nullptr;
    case Role::DispatchInit:
      B.CreateStore(Call.getArgOperand(3), slot(Lower));
      B.CreateStore(Call.getArgOperand(4), slot(Upper));
      B.CreateStore(B.CreateAnd(hasIterations(Call, Call.getArgOperand(3),
                                              Call.getArgOperand(4)),
                                B.CreateIsNull(Thread)),
                    slot(Pending));
      return nullptr;
    case Role::DispatchNext:
      return lowerDispatchNext(Call);
    case Role::Barrier:
      if (HideConstants)
        B.CreateFence(AtomicOrdering::AcquireRelease, SyncScope::SingleThread);
      return nullptr;
    case Role::Elect:
      return B.CreateIsNull(Thread);
    case Role::Masked:
      return B.CreateICmpEQ(Thread, Call.getArgOperand(2));
    case Role::Reduce:
      return Team ? lowerReduce(Call) : B.getTrue();
    case Role::TeamQuery:
      // In a team of one, the clone only serves the work estimate.
      return hide(asks(Call, "omp_get_thread_num") ? Thread : Size);
    default:
      return nullptr;
    }
  }

  AllocaInst *variable(Type *Ty) {
    return IRBuilder<>(&F.front().front()).CreateAlloca(Ty);
  }

  AllocaInst *slot(AllocaInst *&Slot) {
    return Slot = Slot ? Slot : variable(B.getInt64Ty());
  }

  Value *hide(Value *V) { return HideConstants ? createOpaque(B, V) : V; }

  /// Flang writes an empty unsigned loop as 0 to -1.
  Value *hasIterations(CallBase &Call, Value *First, Value *Last) {
    if (CounterType(Call).Signed)
      return B.CreateICmpSLE(First, Last);
    return B.CreateICmpULT(
        First, B.CreateAdd(Last, ConstantInt::get(Last->getType(), 1)));
  }

  void lowerStaticInit(CallBase &Call) {
    ShareOperands Share(Call);
    Type *Counter = CounterType(Call).Type;
    Value *One = ConstantInt::get(Counter, 1);
    Value *First = B.CreateLoad(Counter, Share.Lower);
    Value *Last = B.CreateLoad(Counter, Share.Upper);
    Value *Runs = hasIterations(Call, First, Last);
    Value *Count = B.CreateAdd(B.CreateSub(Last, First), One);
    B.CreateStore(Stepping.erase(&Call) ? One
                                        : B.CreateSelect(Runs, Count, One),
                  Share.Stride);
    if (Team) {
      // As adapt_static_share() does it. A loop that does not run keeps its
      // bounds.
      Value *Number = B.CreateZExt(Thread, Counter),
            *Threads = B.CreateZExt(Size, Counter);
      // Strength reduction would repeat whatever follows from a division in the
      // loop.
      Value *Each = createOpaque(B, B.CreateUDiv(Count, Threads));
      Value *Extra = B.CreateSub(Count, B.CreateMul(Each, Threads));
      Value *Start = B.CreateAdd(
          First,
          B.CreateAdd(B.CreateMul(Number, Each),
                      B.CreateBinaryIntrinsic(Intrinsic::umin, Number, Extra)));
      Value *Own = B.CreateAdd(
          Each, B.CreateZExt(B.CreateICmpULT(Number, Extra), Counter));
      Value *End = B.CreateSub(B.CreateAdd(Start, Own), One);
      First = B.CreateSelect(Runs, Start, First);
      B.CreateStore(B.CreateSelect(Runs, End, Last), Share.Upper);
      Runs = B.CreateAnd(
          {Runs, B.CreateIsNotNull(Own), B.CreateICmpEQ(End, Last)});
    }
    B.CreateStore(B.CreateZExt(Runs, B.getInt32Ty()), Share.IsLast);
    B.CreateStore(hide(First), Share.Lower);
    // The bounds of the second chunk, which is empty, may wrap.
    for (User *Stride : Share.Stride->users())
      for (User *Sum : Stride->users())
        cast<Instruction>(Sum)->dropPoisonGeneratingFlags();
  }

  Value *lowerDispatchNext(CallBase &Call) {
    ShareOperands Share(Call);
    Type *Counter = CounterType(Call).Type;
    Value *More = B.CreateLoad(B.getInt1Ty(), slot(Pending));
    B.CreateStore(B.getFalse(), Pending);
    B.CreateStore(B.CreateSelect(More, B.getInt32(1),
                                 B.CreateLoad(B.getInt32Ty(), Share.IsLast)),
                  Share.IsLast);
    B.CreateStore(hide(B.CreateLoad(Counter, slot(Lower))), Share.Lower);
    B.CreateStore(B.CreateLoad(Counter, slot(Upper)), Share.Upper);
    B.CreateStore(ConstantInt::get(Counter, 1), Share.Stride);
    return More;
  }

  struct Copy {
    AllocaInst *Private, *Listed;
    uint64_t Bytes;
  };

  /// Puts copies in the reduction's list, so that the accumulators themselves
  /// can stay in registers. After unrolling, several reductions have one list.
  ArrayRef<Copy> listCopies(Value *List) {
    auto [Known, New] = CopiesInList.try_emplace(List);
    SmallVector<Copy> &Copies = Known->second;
    if (!New)
      return Copies;
    for (Instruction &I : instructions(F)) {
      auto *Store = dyn_cast<StoreInst>(&I);
      if (!Store || getUnderlyingObject(Store->getPointerOperand()) != List)
        continue;
      auto *Private = dyn_cast<AllocaInst>(Store->getValueOperand());
      std::optional<TypeSize> Bytes =
          Private ? Private->getAllocationSize(F.getDataLayout())
                  : std::nullopt;
      // An object may hold a pointer to itself.
      if (!Bytes || *Bytes > LargestCopiedPartial ||
          !Private->getAllocatedType()->isSingleValueType())
        continue;
      const Copy *Made =
          find_if(Copies, [&](const Copy &C) { return C.Private == Private; });
      if (Made == Copies.end())
        Made = &Copies.emplace_back(
            Private, variable(Private->getAllocatedType()), *Bytes);
      Store->setOperand(0, Made->Listed);
    }
    return Copies;
  }

  /// As reduce() in runtime/constructs.c.
  Value *lowerReduce(CallBase &Call) {
    Value *List = Call.getArgOperand(4);
    ArrayRef<Copy> Copies = listCopies(List);
    Value *Pairwise = B.CreateICmpUGE(Size, B.getInt32(ADAPT_TREE_TEAM));
    B.SetInsertPoint(
        SplitBlockAndInsertIfThen(Pairwise, Call.getIterator(), false));
    for (const Copy &C : Copies)
      B.CreateMemCpy(C.Listed, {}, C.Private, {}, C.Bytes);
    B.CreateStore(List, B.CreateGEP(B.getPtrTy(), Team->Partials, Thread));
    B.CreateCall(F.getParent()->getOrInsertFunction("__kmpc_barrier",
                                                    B.getVoidTy(), B.getPtrTy(),
                                                    B.getInt32Ty()),
                 {Call.getArgOperand(0), Thread});
    B.SetInsertPoint(SplitBlockAndInsertIfThen(B.CreateIsNull(Thread),
                                               B.GetInsertPoint(), false));
    B.CreateCall(Team->Combine, {Team->Partials, Size, Call.getArgOperand(5)});
    for (const Copy &C : Copies)
      B.CreateMemCpy(C.Private, {}, C.Listed, {}, C.Bytes);
    B.SetInsertPoint(&Call);
    return B.CreateOr(B.CreateNot(Pairwise), B.CreateIsNull(Thread));
  }

  Function &F;
  IRBuilder<> B;
  bool HideConstants;
  const LogicalTeam *Team;
  SmallPtrSet<const CallBase *, 2> Stepping;
  DenseMap<Value *, SmallVector<Copy>> CopiesInList;
  Value *Thread, *Size;
  AllocaInst *Lower = nullptr, *Upper = nullptr, *Pending = nullptr;
};

} // namespace

void lowerConstructs(Function &F, bool HideConstants) {
  Lowering(F, HideConstants, nullptr).run();
}

void lowerConstructs(Function &F, bool HideConstants, const LogicalTeam &Team) {
  Lowering(F, HideConstants, &Team).run();
}

bool canLowerForTeam(const CallBase &Call) {
  switch (roleOf(Call)) {
  case Role::StaticInit:
    return scheduleOf(Call) == Schedule::Blocked;
  case Role::DispatchInit:
    return scheduleOf(Call) == Schedule::OnDemand;
  case Role::TeamQuery:
    return asks(Call, "omp_get_thread_num") ||
           asks(Call, "omp_get_num_threads") ||
           asks(Call, "omp_get_max_threads");
  default:
    return roleOf(Call) != Role::CopyPrivate;
  }
}

Value *createOpaque(IRBuilderBase &B, Value *V) {
  CallInst *Hidden = B.CreateCall(
      InlineAsm::get(FunctionType::get(V->getType(), V->getType(), false), "",
                     HidingConstraints, /*hasSideEffects=*/false),
      V);
  Hidden->setDoesNotAccessMemory();
  Hidden->setDoesNotThrow();
  Hidden->addFnAttr(Attribute::WillReturn);
  return Hidden;
}

Value *hiddenValue(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  auto *Asm = Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  return Asm && Asm->getAsmString().empty() &&
                 Asm->getConstraintString() == HidingConstraints
             ? Call->getArgOperand(0)
             : nullptr;
}

} // namespace adapt
