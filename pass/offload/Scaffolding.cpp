#include "pass/offload/Scaffolding.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned FirstHostCapture = 3, GpuCaptureArray = 7;

StringRef calleeOf(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  return Call ? Call->getCalledOperand()->getName() : "";
}

/// Shared memory stands in for a variable of the program.
bool callsRuntime(const Value &V) {
  return calleeOf(V).starts_with("__kmpc_") &&
         !calleeOf(V).ends_with("_shared");
}

const Value *withoutCasts(const Value *V) {
  while (const auto *Cast = dyn_cast<CastInst>(V))
    V = Cast->getOperand(0);
  return V;
}

/// The arguments that may point to variables of the scaffolding.
ArrayRef<Use> ownArguments(const CallBase &Call) {
  ArrayRef<Use> All(Call.arg_begin(), Call.arg_end());
  if (callsRuntime(Call))
    return calleeOf(Call).starts_with("__kmpc_fork_") ? All.take_front(0) : All;
  // A region that is called directly gets its thread numbers first.
  return All.take_front(calleeOf(Call).contains("omp_outlined") ? 2 : 0);
}

class Finder {
public:
  explicit Finder(Function &F) {
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        for (const Value *Argument : ownArguments(*Call))
          addVariable(Argument);
    // A loop's counter starts as a copy of its lower bound.
    for (const Instruction &I : instructions(F))
      if (const auto *Store = dyn_cast<StoreInst>(&I);
          Store && isa<LoadInst>(Store->getValueOperand()) &&
          comesFromRuntime(Store->getValueOperand()))
        addVariable(Store->getPointerOperand());
    addAtomicReductions(F);
    for (const BasicBlock &Block : reverse(F))
      for (const Instruction &I : reverse(Block))
        if (belongs(I))
          Found.insert(&I);
  }

  Scaffolding Found;

private:
  void addVariable(const Value *Address) {
    if (isa<AllocaInst>(getUnderlyingObject(Address)))
      Found.insert(getUnderlyingObject(Address));
  }

  bool comesFromRuntime(const Value *V) const {
    V = withoutCasts(V);
    if (const auto *Load = dyn_cast<LoadInst>(V))
      return Found.contains(getUnderlyingObject(Load->getPointerOperand()));
    const auto *Compare = dyn_cast<ICmpInst>(V);
    return Compare ? comesFromRuntime(Compare->getOperand(0))
                   : callsRuntime(*V);
  }

  /// The host has a second way to combine a reduction, beside the GPU's.
  void addAtomicReductions(Function &F) {
    constexpr uint64_t ByAtomics = 2;
    DominatorTree Dominators(F);
    for (BasicBlock &Block : F)
      if (auto *Ways = dyn_cast<SwitchInst>(Block.getTerminator());
          Ways && calleeOf(*Ways->getCondition()).starts_with("__kmpc_reduce"))
        for (const auto &Way : Ways->cases()) {
          SmallVector<BasicBlock *> Under;
          if (Way.getCaseValue()->equalsInt(ByAtomics))
            Dominators.getDescendants(Way.getCaseSuccessor(), Under);
          for (const BasicBlock *Part : Under)
            for (const Instruction &I : *Part)
              Found.insert(&I);
        }
  }

  /// A GPU passes the condition of an `if` clause to the fork instead.
  static bool runsSerially(const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      return calleeOf(I) == "__kmpc_serialized_parallel";
    });
  }

  bool belongs(const Instruction &I) const {
    if (isa<CallBase>(I))
      return callsRuntime(I);
    if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      // Nothing else shows a loop's bound if that is a constant.
      const auto *Bound = dyn_cast<ConstantInt>(Store->getValueOperand());
      return (!Bound || Bound->isZero()) &&
             Found.contains(getUnderlyingObject(Store->getPointerOperand()));
    }
    if (I.getNumOperands() > 1 && I.isTerminator())
      return comesFromRuntime(I.getOperand(0)) ||
             any_of(successors(&I), runsSerially);
    return !isa<AllocaInst>(I) && !I.use_empty() && !I.mayHaveSideEffects() &&
           all_of(I.users(), [&](const User *U) { return Found.contains(U); });
  }
};

} // namespace

Scaffolding findScaffolding(Function &F) { return Finder(F).Found; }

bool isFork(const CallBase &Call) {
  return calleeOf(Call) == "__kmpc_fork_call" ||
         calleeOf(Call).starts_with("__kmpc_parallel_");
}

SmallVector<const Value *> capturesOf(const CallBase &Fork) {
  SmallVector<const Value *> Captures;
  if (!calleeOf(Fork).starts_with("__kmpc_parallel_"))
    for (const Value *Capture : drop_begin(Fork.args(), FirstHostCapture))
      Captures.push_back(withoutCasts(Capture));
  else if (Fork.arg_size() > GpuCaptureArray)
    for (const Instruction &I : *Fork.getParent())
      if (const auto *Store = dyn_cast<StoreInst>(&I);
          Store && getUnderlyingObject(Store->getPointerOperand()) ==
                       getUnderlyingObject(Fork.getArgOperand(GpuCaptureArray)))
        Captures.push_back(withoutCasts(Store->getValueOperand()));
  return Captures;
}

} // namespace adapt
