#include "pass/omp/SerialClone.h"

#include "pass/omp/PrivateMemory.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/IndVarSimplify.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopDeletion.h"
#include "llvm/Transforms/Scalar/LoopIdiomRecognize.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/SCCP.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimpleLoopUnswitch.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr StringLiteral HidingConstraints = "=r,0";

/// Replaces the constructs of one function by what they do in a team of one.
///
/// If the code has arithmetic that the compiler would round its own way, the
/// clone must not learn constants that the original does not know. Loops then
/// start from a hidden value, and barriers stay as compiler fences.
class Lowering {
public:
  Lowering(Function &F, bool HideConstants)
      : F(F), B(F.getContext()), HideConstants(HideConstants) {}

  void lower(CallBase &Call) {
    B.SetInsertPoint(&Call);
    Value *Result = nullptr;
    switch (roleOf(Call)) {
    case Role::StaticInit:
      lowerStaticInit(Call);
      break;
    case Role::DispatchInit:
      B.CreateStore(Call.getArgOperand(3), slot(Lower));
      B.CreateStore(Call.getArgOperand(4), slot(Upper));
      B.CreateStore(
          hasIterations(Call, Call.getArgOperand(3), Call.getArgOperand(4)),
          slot(Pending));
      break;
    case Role::DispatchNext:
      Result = lowerDispatchNext(Call);
      break;
    case Role::Barrier:
      if (HideConstants)
        B.CreateFence(AtomicOrdering::AcquireRelease, SyncScope::SingleThread);
      break;
    case Role::Elect:
    case Role::Masked:
    case Role::Reduce:
      Result = ConstantInt::get(Call.getType(), 1);
      break;
    case Role::TeamQuery:
      // Such a clone only serves the work estimate.
      Result = ConstantInt::get(
          Call.getType(),
          !Call.getCalledOperand()->getName().contains("thread_num"));
      break;
    default:
      break;
    }
    if (!Call.getType()->isVoidTy())
      Call.replaceAllUsesWith(Result ? Result
                                     : Constant::getNullValue(Call.getType()));
    Call.eraseFromParent();
  }

private:
  AllocaInst *slot(AllocaInst *&Slot) {
    if (!Slot)
      Slot = IRBuilder<>(&F.front().front()).CreateAlloca(B.getInt64Ty());
    return Slot;
  }

  Value *hide(Value *V) {
    if (!HideConstants)
      return V;
    CallInst *Hidden = B.CreateCall(
        InlineAsm::get(FunctionType::get(V->getType(), V->getType(), false), "",
                       HidingConstraints, /*hasSideEffects=*/false),
        V);
    Hidden->setDoesNotAccessMemory();
    Hidden->setDoesNotThrow();
    Hidden->addFnAttr(Attribute::WillReturn);
    return Hidden;
  }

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
    B.CreateStore(B.CreateZExt(Runs, B.getInt32Ty()), Share.IsLast);
    B.CreateStore(
        B.CreateSelect(Runs, B.CreateAdd(B.CreateSub(Last, First), One), One),
        Share.Stride);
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
    Value *Result = B.CreateZExt(More, Call.getType());
    B.CreateStore(B.getFalse(), Pending);
    B.CreateStore(B.CreateSelect(More, B.getInt32(1),
                                 B.CreateLoad(B.getInt32Ty(), Share.IsLast)),
                  Share.IsLast);
    B.CreateStore(hide(B.CreateLoad(Counter, slot(Lower))), Share.Lower);
    B.CreateStore(B.CreateLoad(Counter, slot(Upper)), Share.Upper);
    B.CreateStore(ConstantInt::get(Counter, 1), Share.Stride);
    return Result;
  }

  Function &F;
  IRBuilder<> B;
  bool HideConstants;
  AllocaInst *Lower = nullptr, *Upper = nullptr, *Pending = nullptr;
};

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

/// What the calls had blocked. The vectoriser is still to come. Nothing here
/// unrolls or reassociates, so the arithmetic stays as it is in the original.
void simplify(Function &F, FunctionAnalysisManager &FAM) {
  FunctionPassManager Passes;
  auto Tidy = [&] {
    Passes.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
    Passes.addPass(InstCombinePass());
    Passes.addPass(SimplifyCFGPass());
  };
  Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
  Passes.addPass(SCCPPass());
  Tidy();
  // The reduction list dies with the call that took it.
  Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
  LoopPassManager Hoist;
  Hoist.addPass(LICMPass(LICMOptions()));
  Hoist.addPass(LoopRotatePass());
  Hoist.addPass(LICMPass(LICMOptions()));
  Hoist.addPass(SimpleLoopUnswitchPass());
  Passes.addPass(
      createFunctionToLoopPassAdaptor(std::move(Hoist), /*UseMemorySSA=*/true));
  Tidy();
  LoopPassManager Count;
  Count.addPass(LoopIdiomRecognizePass());
  Count.addPass(IndVarSimplifyPass());
  Count.addPass(LoopDeletionPass());
  Passes.addPass(createFunctionToLoopPassAdaptor(std::move(Count)));
  Tidy();
  Passes.run(F, FAM);
}

} // namespace

Value *hiddenValue(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  auto *Asm = Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  return Asm && Asm->getAsmString().empty() &&
                 Asm->getConstraintString() == HidingConstraints
             ? Call->getArgOperand(0)
             : nullptr;
}

SmallVector<bool> findExclusiveCaptures(Function &Body, ArrayRef<Entry> Entries,
                                        const Summary &Effects) {
  SmallVector<bool> Exclusive;
  for (Argument &Param : drop_begin(Body.args(), 2)) {
    auto IsAlone = [&](const Entry &E) {
      Use &Capture = E.captures().begin()[Exclusive.size()];
      return isa<AllocaInst>(Capture) && !Accesses(*Capture).Escape &&
             none_of(E.captures(), [&](const Use &Other) {
               SmallVector<const Value *> Objects;
               getUnderlyingObjects(Other, Objects, nullptr, 0);
               return &Other != &Capture && is_contained(Objects, Capture);
             });
    };
    // A store that the clone could forward might be of a constant.
    Exclusive.push_back(
        all_of(Entries, IsAlone) &&
        (!Effects.mayPrecomputeFloats() || Accesses(Param).Writes.empty()));
  }
  return Exclusive;
}

Function *SerialCloner::cloneBody(Function &Body, ArrayRef<bool> Exclusive) {
  Module &M = *Body.getParent();
  IRBuilder<> B(M.getContext());
  ValueToValueMapTy Map;
  SmallVector<AllocaInst *, 2> Numbers;
  for (Argument &Param : make_range(Body.arg_begin(), Body.arg_begin() + 2))
    Map[&Param] = Numbers.emplace_back(
        new AllocaInst(B.getInt32Ty(), M.getDataLayout().getAllocaAddrSpace(),
                       nullptr, Align(4)));
  Function *Clone = CloneFunction(&Body, Map);
  for (auto [Param, Alone] : zip(Clone->args(), Exclusive))
    if (Alone)
      Param.addAttr(Attribute::NoAlias);

  B.SetInsertPoint(&Clone->front().front());
  for (AllocaInst *Number : Numbers)
    B.Insert(Number);
  // Only critical sections still need it, so it must be free to go.
  CallInst *Thread =
      B.CreateCall(M.getOrInsertFunction("__kmpc_global_thread_num",
                                         B.getInt32Ty(), B.getPtrTy()),
                   ConstantPointerNull::get(B.getPtrTy()));
  Thread->setDoesNotAccessMemory();
  Thread->setDoesNotThrow();
  Thread->addFnAttr(Attribute::WillReturn);
  B.CreateStore(Thread, Numbers[0]);
  B.CreateStore(B.getInt32(0), Numbers[1]);
  finish(*Clone, Body);
  return Clone;
}

Function *SerialCloner::cloneCallee(Function &Callee) {
  if (Function *Known = Callees.lookup(&Callee))
    return Known;
  ValueToValueMapTy Map;
  Function *Clone = Callees[&Callee] = CloneFunction(&Callee, Map);
  finish(*Clone, Callee);
  return Clone;
}

void SerialCloner::eraseUnused() {
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Function *&Clone : Clones)
      if (Clone && Clone->use_empty()) {
        FAM.clear(*Clone, Clone->getName());
        std::exchange(Clone, nullptr)->eraseFromParent();
        Changed = true;
      }
}

void SerialCloner::finish(Function &Clone, const Function &Original) {
  Clones.push_back(&Clone);
  Clone.setName(Original.getName() + ".serial");
  Clone.setVisibility(GlobalValue::DefaultVisibility);
  Clone.setLinkage(GlobalValue::InternalLinkage);
  Clone.setComdat(nullptr);
  Clone.removeFnAttr(Attribute::AlwaysInline);
  Clone.addFnAttr(Attribute::NoInline);

  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(Clone))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  DominatorTree DT(Clone);
  LoopInfo LI(DT);
  for (CallBase *Call : Calls)
    if (roleOf(*Call) == Role::StaticInit &&
        scheduleOf(*Call) == Schedule::RoundRobin)
      endAfterFirstChunk(*Call, LI);
  Lowering Constructs(Clone, Summaries.at(&Original).mayPrecomputeFloats());
  for (CallBase *Call : Calls) {
    Function *Callee = visibleCallee(*Call);
    auto Known = Summaries.find(Callee);
    if (isConstruct(roleOf(*Call)) || roleOf(*Call) == Role::TeamQuery) {
      auto *Invoke = dyn_cast<InvokeInst>(Call);
      Constructs.lower(Invoke ? *changeToCall(Invoke) : *Call);
    } else if (roleOf(*Call) == Role::GlobalThreadNum) {
      Call->setDoesNotAccessMemory();
      Call->addFnAttr(Attribute::WillReturn);
    } else if (Known != Summaries.end() &&
               (Known->second.has(ADAPT_CONSTRUCT) ||
                Known->second.has(ADAPT_TEAM_QUERY)) &&
               !bodyEnteredBy(*Call)) {
      Call->setCalledOperand(cloneCallee(*Callee));
    }
  }
  if (!Clone.hasOptNone())
    simplify(Clone, FAM);
}

} // namespace adapt
