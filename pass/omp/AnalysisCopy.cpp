#include "pass/omp/AnalysisCopy.h"

#include "pass/omp/PrivateMemory.h"
#include "pass/omp/Regions.h"

#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned MostRounds = 10;
constexpr unsigned MostInlinedInstructions = 10000;
constexpr unsigned LargestHelper = 200;

SmallVector<CallBase *> callsWithRole(Function &F, ArrayRef<Role> Roles) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (is_contained(Roles, roleOf(&I)))
      Calls.push_back(cast<CallBase>(&I));
  return Calls;
}

/// Keeps only the plain combiner, and stops the private copies' addresses from
/// going to libomp, so that they can become SSA values.
void exposeReductions(Function &F) {
  for (CallBase *Reduce : callsWithRole(F, Role::Reduce)) {
    Reduce->replaceAllUsesWith(ConstantInt::get(Reduce->getType(), 1));
    Reduce->setArgOperand(
        4, Constant::getNullValue(Reduce->getArgOperand(4)->getType()));
  }
}

bool takesPrivateState(const CallBase &Call, const Zones &Z) {
  return any_of(Call.args(), [&](const Value *Arg) {
    return Arg->getType()->isPointerTy() &&
           isLongLived(getUnderlyingObject(Arg, 0), Z);
  });
}

} // namespace

FunctionSet findConstructUsers(Module &M) {
  FunctionSet Found;
  SmallVector<Function *> Work;
  for (Function &F : M)
    if (F.isDeclaration() && !F.use_empty() &&
        isConstruct(roleOf(F.user_back())))
      Work.push_back(&F);
  while (!Work.empty()) {
    Function *Callee = Work.pop_back_val();
    SmallVector<User *> Users(Callee->users());
    while (!Users.empty()) {
      User *U = Users.pop_back_val();
      if (isa<GlobalAlias>(U))
        append_range(Users, U->users());
      auto *Call = dyn_cast<CallBase>(U);
      if (Call && bodyEnteredBy(*Call) != Callee &&
          Found.insert(Call->getFunction()).second)
        Work.push_back(Call->getFunction());
    }
  }
  return Found;
}

AnalysisCopy::AnalysisCopy(Function &Body, const FunctionSet &ConstructUsers,
                           FunctionAnalysisManager &FAM)
    : FAM(FAM) {
  ValueToValueMapTy Map;
  Copy = CloneFunction(&Body, Map);
  Copy->removeFnAttr(Attribute::OptimizeNone);
  for (unsigned Round = 0;; ++Round) {
    exposeReductions(*Copy);
    simplify(/*Canonicalise=*/false);
    if (Round == MostRounds || !inlineCallees(ConstructUsers))
      break;
  }
  if (callsWithRole(*Copy, Role::Reduce).empty())
    return;
  simplify(/*Canonicalise=*/true);
  simplify(/*Canonicalise=*/true);
}

AnalysisCopy::~AnalysisCopy() {
  FAM.clear(*Copy, Copy->getName());
  Copy->eraseFromParent();
}

void AnalysisCopy::simplify(bool Canonicalise) {
  FAM.invalidate(*Copy, PreservedAnalyses::none());
  FunctionPassManager Passes;
  Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
  Passes.addPass(EarlyCSEPass());
  if (Canonicalise)
    Passes.addPass(InstCombinePass());
  Passes.addPass(SimplifyCFGPass());
  Passes.run(*Copy, FAM);
  for (CallBase *Call : callsWithRole(*Copy, {Role::Reduce, Role::EndReduce}))
    if (!Call->isTerminator())
      Call->getParent()->splitBasicBlock(Call->getNextNode());
}

bool AnalysisCopy::inlineCallees(const FunctionSet &ConstructUsers) {
  Zones Z(*Copy);
  SmallVector<CallBase *> Chosen;
  for (Instruction &I : instructions(*Copy)) {
    auto *Call = dyn_cast<CallBase>(&I);
    Function *Callee = Call ? visibleCallee(*Call) : nullptr;
    if (!Callee || Callee != Call->getCalledFunction() || bodyEnteredBy(*Call))
      continue;
    unsigned Size = Callee->getInstructionCount();
    bool Needed = ConstructUsers.contains(Callee) ||
                  (!Z.isShared(I.getParent()) && !Z.isDoomed(I.getParent())) ||
                  (Size <= LargestHelper && takesPrivateState(*Call, Z));
    if (Needed && Inlined + Size <= MostInlinedInstructions &&
        isInlineViable(*Callee).isSuccess()) {
      Inlined += Size;
      Chosen.push_back(Call);
    }
  }
  for (CallBase *Call : Chosen) {
    InlineFunctionInfo Info(nullptr, nullptr, nullptr, nullptr,
                            /*UpdateProfile=*/false);
    InlineFunction(*Call, Info);
  }
  return !Chosen.empty();
}

} // namespace adapt
