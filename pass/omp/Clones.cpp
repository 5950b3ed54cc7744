#include "pass/omp/Clones.h"

#include "pass/omp/PrivateMemory.h"
#include "pass/omp/Splitting.h"
#include "runtime/abi.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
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
#include "llvm/Transforms/Utils/LCSSA.h"

using namespace llvm;

namespace adapt {

void simplifyClone(Function &F, FunctionAnalysisManager &FAM) {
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

/// The copy lacks the parameter for libomp's thread number, and unless
/// KeepSecond, the one after it.
Function *Cloner::copyBody(Function &Body, bool KeepSecond) {
  Module &M = *Body.getParent();
  IRBuilder<> B(M.getContext());
  ValueToValueMapTy Map;
  SmallVector<AllocaInst *, 2> Numbers;
  for (Argument &Param :
       make_range(Body.arg_begin(), Body.arg_begin() + 2 - KeepSecond))
    Map[&Param] = Numbers.emplace_back(
        new AllocaInst(B.getInt32Ty(), M.getDataLayout().getAllocaAddrSpace(),
                       nullptr, Align(4)));
  Function *Clone = CloneFunction(&Body, Map);
  B.SetInsertPoint(&Clone->front().front());
  for (AllocaInst *Number : Numbers)
    B.Insert(Number);
  for (AllocaInst *Number : Numbers)
    B.CreateStore(B.getInt32(0), Number);
  B.CreateStore(
      B.CreateCall(M.getOrInsertFunction("__kmpc_global_thread_num",
                                         B.getInt32Ty(), B.getPtrTy()),
                   ConstantPointerNull::get(B.getPtrTy())),
      Numbers[0]);
  return Clone;
}

static void markExclusive(Function &Clone, ArrayRef<bool> Exclusive) {
  for (auto [Param, Alone] : zip(reverse(Clone.args()), reverse(Exclusive)))
    if (Alone)
      Param.addAttr(Attribute::NoAlias);
}

Function *Cloner::cloneSerial(Function &Body, ArrayRef<bool> Exclusive) {
  Function *Clone = copyBody(Body, /*KeepSecond=*/false);
  markExclusive(*Clone, Exclusive);
  makeSerial(*Clone, Body);
  return Clone;
}

bool Cloner::canSplit(Function &Body) const {
  constexpr unsigned LargestSplit = 2000;
  constexpr adapt_effects Prevents =
      ADAPT_BIT(ADAPT_RELAXED_FLOAT) | ADAPT_BIT(ADAPT_NESTS) |
      ADAPT_BIT(ADAPT_DEEP_STACK) | ADAPT_BIT(ADAPT_TEAM_IN_CALLEE);
  return !(Summaries.at(&Body).Effects & Prevents) && !Body.hasOptNone() &&
         Body.getArg(1)->use_empty() &&
         Body.getInstructionCount() <= LargestSplit &&
         all_of(instructions(Body), [](Instruction &I) {
           return !isa<CallBase>(I) || canLowerForTeam(cast<CallBase>(I));
         });
}

Function *Cloner::cloneSplit(Function &Body, ArrayRef<bool> Exclusive,
                             RuntimeNames Names) {
  if (!canSplit(Body))
    return nullptr;
  Function *Clone = copyBody(Body, /*KeepSecond=*/true);
  adopt(*Clone, Body.getName() + ".split");
  Clone->removeParamAttr(0, Attribute::ReadNone);
  Module &M = *Body.getParent();
  IRBuilder<> B(&*Clone->front().getFirstNonPHIOrDbgOrAlloca());
  // Stand-ins that splitting replaces.
  auto Unknown = [&](Type *Ty) {
    return B.CreateLoad(Ty, Clone->getArg(0), /*isVolatile=*/true);
  };
  LogicalTeam Team{
      Unknown(B.getInt32Ty()), Unknown(B.getInt32Ty()), Unknown(B.getPtrTy()),
      M.getOrInsertFunction(Names.of("combine"), B.getVoidTy(), B.getPtrTy(),
                            B.getInt32Ty(), B.getPtrTy())};
  lowerConstructs(*Clone, Summaries.at(&Body).mayPrecomputeFloats(), Team);
  // Until it is split, the code must not be told that it is alone with a
  // variable.
  FunctionPassManager Promote;
  Promote.addPass(SROAPass(SROAOptions::ModifyCFG));
  Promote.addPass(SCCPPass());
  Promote.addPass(SimplifyCFGPass());
  Promote.addPass(SROAPass(SROAOptions::ModifyCFG));
  Promote.addPass(ADCEPass());
  Promote.addPass(LCSSAPass());
  // Even volatile loads go if all that follows them is undefined.
  const WeakVH StandIns[] = {Team.Thread, Team.Size, Team.Partials};
  Promote.run(*Clone, FAM);
  FAM.invalidate(*Clone, PreservedAnalyses::none());
  if (is_contained(StandIns, nullptr) ||
      splitAtBarriers(*Clone, Team) > ADAPT_SPLIT_FRAME_BYTES)
    return nullptr;
  markExclusive(*Clone, Exclusive);
  simplifyClone(*Clone, FAM);
  return Clone;
}

Function *Cloner::cloneCallee(Function &Callee) {
  if (Function *Known = Callees.lookup(&Callee))
    return Known;
  ValueToValueMapTy Map;
  Function *Clone = Callees[&Callee] = CloneFunction(&Callee, Map);
  makeSerial(*Clone, Callee);
  return Clone;
}

void Cloner::eraseUnused() {
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Function *&Clone : Clones)
      if (Clone && Clone->use_empty()) {
        FAM.clear(*Clone, Clone->getName());
        std::exchange(Clone, nullptr)->eraseFromParent();
        Changed = true;
      }
}

void Cloner::adopt(Function &Clone, const Twine &Name) {
  Clones.push_back(&Clone);
  Clone.setName(Name);
  Clone.setVisibility(GlobalValue::DefaultVisibility);
  Clone.setLinkage(GlobalValue::InternalLinkage);
  Clone.setComdat(nullptr);
  Clone.removeFnAttr(Attribute::AlwaysInline);
  Clone.addFnAttr(Attribute::NoInline);
  // Only critical sections still need the number, so the call must be free to
  // go.
  for (Instruction &I : instructions(Clone))
    if (roleOf(&I) == Role::GlobalThreadNum) {
      auto &Call = cast<CallBase>(I);
      Call.setDoesNotAccessMemory();
      Call.setDoesNotThrow();
      Call.addFnAttr(Attribute::WillReturn);
    }
}

void Cloner::makeSerial(Function &Clone, const Function &Original) {
  adopt(Clone, Original.getName() + ".serial");
  lowerConstructs(Clone, Summaries.at(&Original).mayPrecomputeFloats());
  for (Instruction &I : instructions(Clone)) {
    auto *Call = dyn_cast<CallBase>(&I);
    Function *Callee = Call ? visibleCallee(*Call) : nullptr;
    auto Known = Summaries.find(Callee);
    if (Callee && Known != Summaries.end() &&
        (Known->second.Effects & ADAPT_USES_TEAM) && !bodyEnteredBy(*Call))
      Call->setCalledOperand(cloneCallee(*Callee));
  }
  if (!Clone.hasOptNone())
    simplifyClone(Clone, FAM);
}

} // namespace adapt
