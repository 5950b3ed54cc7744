#include "pass/offload/PlainCopy.h"

#include "pass/offload/Launch.h"
#include "pass/omp/Clones.h"
#include "pass/omp/KnownCalls.h"
#include "pass/omp/Lowering.h"

#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned MostRounds = 32, MostInstructions = 20000;

bool inlineCall(CallBase &Call) {
  InlineFunctionInfo Info(nullptr, nullptr, nullptr, nullptr,
                          /*UpdateProfile=*/false);
  return InlineFunction(Call, Info).isSuccess();
}

/// A region that is entered directly has the same constructs as a forked one.
Function *bodyRunBy(CallBase &Call) {
  return teamsBodyOf(Call) ? teamsBodyOf(Call) : bodyEnteredBy(Call);
}

} // namespace

Function *teamsBodyOf(const CallBase &Call) {
  return Call.getCalledOperand()->getName() == "__kmpc_fork_teams"
             ? dyn_cast<Function>(Call.getArgOperand(2))
             : nullptr;
}

void mergeDebugWrappers(Module &M, FunctionAnalysisManager &FAM) {
  for (Function &F : make_early_inc_range(M)) {
    auto *Call = F.hasOneUse() ? dyn_cast<CallBase>(F.user_back()) : nullptr;
    if (!Call || Call->getCalledFunction() != &F || !F.hasLocalLinkage() ||
        !isOutlinedFromTarget(F) ||
        !F.getName().rtrim(".0123456789").ends_with("_debug__"))
      continue;
    FAM.invalidate(*Call->getFunction(), PreservedAnalyses::none());
    if (inlineCall(*Call))
      eraseCopy(F, FAM);
  }
}

void shareAmongThreads(Function &TeamsBody) {
  // From libomp's kmp.h.
  constexpr unsigned DistributeChunked = 91, DistributeStatic = 92,
                     Chunked = 33;
  for (Instruction &I : instructions(TeamsBody))
    if (roleOf(&I) == Role::StaticInit)
      if (auto *Kind = dyn_cast<ConstantInt>(I.getOperand(2));
          Kind && (Kind->equalsInt(DistributeChunked) ||
                   Kind->equalsInt(DistributeStatic)))
        I.setOperand(2, ConstantInt::get(Kind->getType(),
                                         Kind->getValue() - DistributeChunked +
                                             Chunked));
}

CallInst *callAlone(CallBase &Fork, Function &Body) {
  IRBuilder<> B(&Fork.getFunction()->front().front());
  SmallVector<Value *> Arguments{B.CreateAlloca(B.getInt32Ty()),
                                 B.CreateAlloca(B.getInt32Ty())};
  B.SetInsertPoint(&Fork);
  B.CreateStore(B.CreateCall(Fork.getModule()->getOrInsertFunction(
                                 "__kmpc_global_thread_num", B.getInt32Ty(),
                                 B.getPtrTy()),
                             ConstantPointerNull::get(B.getPtrTy())),
                Arguments[0]);
  B.CreateStore(B.getInt32(0), Arguments[1]);
  unsigned First = Fork.getCalledFunction()->isDeclaration()
                       ? 3 + (roleOf(Fork) == Role::ForkIf)
                       : 2;
  append_range(Arguments, drop_begin(Fork.args(), First));
  Arguments.truncate(Body.arg_size());
  CallInst *Call = B.CreateCall(&Body, Arguments);
  (isa<InvokeInst>(Fork) ? changeToCall(cast<InvokeInst>(&Fork)) : &Fork)
      ->eraseFromParent();
  return Call;
}

void inlineAlone(CallBase &Fork, Function &Body, FunctionAnalysisManager &FAM) {
  ValueToValueMapTy Map;
  Function *Alone = CloneFunction(&Body, Map);
  shareAmongThreads(*Alone);
  // Lowering knows a loop over chunks only once it is rotated.
  Alone->removeFnAttr(Attribute::OptimizeNone);
  simplifyClone(*Alone, FAM);
  lowerConstructs(*Alone, /*HideConstants=*/false);
  if (inlineCall(*callAlone(Fork, *Alone)))
    eraseCopy(*Alone, FAM);
}

void eraseCopy(Function &Copy, FunctionAnalysisManager &FAM) {
  FAM.clear(Copy, Copy.getName());
  Copy.eraseFromParent();
}

PlainCopy::PlainCopy(Function &Kernel, FunctionAnalysisManager &FAM)
    : FAM(FAM) {
  ValueToValueMapTy Map;
  Copy = CloneFunction(&Kernel, Map);
  Copy->removeFnAttr(Attribute::OptimizeNone);
  // What is left over, such as recursion, stays a call.
  unsigned Size = 0;
  for (unsigned Round = 0, Before = 1; Round < MostRounds && Size != Before;
       ++Round) {
    Before = Size;
    SmallVector<std::pair<CallBase *, Function *>> Calls;
    for (Instruction &I : instructions(*Copy))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Calls.emplace_back(Call, bodyRunBy(*Call));
    for (auto [Call, Body] : Calls) {
      Function *Callee = Body ? Body : visibleCallee(*Call);
      if (!Callee || Callee->isDeclaration() ||
          (!Body && Callee != Call->getCalledFunction()) ||
          Size > MostInstructions || !isInlineViable(*Callee).isSuccess())
        continue;
      Size += Callee->getInstructionCount();
      HasTeams |= teamsBodyOf(*Call) != nullptr;
      HasRegion |= Body && !teamsBodyOf(*Call);
      if (Body)
        inlineAlone(*Call, *Body, FAM);
      else
        inlineCall(*Call);
    }
  }
  for (Instruction &I : make_early_inc_range(instructions(*Copy)))
    if (is_contained(
            {Role::GlobalThreadNum, Role::PushNumThreads, Role::PushProcBind},
            roleOf(&I)) &&
        isa<CallInst>(I)) {
      if (!I.use_empty())
        I.replaceAllUsesWith(Constant::getNullValue(I.getType()));
      I.eraseFromParent();
    }
  FAM.invalidate(*Copy, PreservedAnalyses::none());
  simplifyClone(*Copy, FAM);
}

bool PlainCopy::isSimple() const {
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(*Copy);
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(*Copy);
  auto IsUniform = [&](BasicBlock &BB) {
    const Loop *L = LI.getLoopFor(&BB);
    Instruction *End = BB.getTerminator();
    if (!L || End->getNumSuccessors() < 2 || isa<InvokeInst>(End))
      return true;
    const Loop *Outermost = L->getOutermostLoop();
    if (!L->isLoopExiting(&BB))
      return Outermost->isLoopInvariant(End->getOperand(0)) ||
             // The test in front of an inner loop.
             any_of(L->getSubLoops(), [&](Loop *Inner) {
               return Inner->getLoopGuardBranch() == End;
             });
    const SCEV *Turns = SE.getExitCount(L, &BB);
    return (L == Outermost && &BB == L->getLoopLatch()) ||
           (!isa<SCEVCouldNotCompute>(Turns) &&
            SE.isLoopInvariant(Turns, Outermost));
  };
  return (HasTeams || HasRegion) && all_of(*Copy, IsUniform) &&
         none_of(instructions(*Copy), [](Instruction &I) {
           return is_contained({Role::NewTask, Role::Acquire}, roleOf(&I));
         });
}

} // namespace adapt
