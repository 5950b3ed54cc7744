#include "pass/omp/Clauses.h"

#include "pass/omp/KnownCalls.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace adapt {
namespace {

bool mayFork(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && !isa<IntrinsicInst>(Call) && !Call->onlyReadsMemory() &&
         !Call->doesNotReturn() &&
         is_contained({Role::Unknown, Role::Fork, Role::ForkIf,
                       Role::BeginSerialized, Role::Sort, Role::Task,
                       Role::Typed},
                      roleOf(*Call));
}

} // namespace

Clauses::Clauses(Module &M, const RegionMap &Regions) : Regions(Regions) {
  for (const auto &[Body, Entries] : Regions)
    for (const Entry &E : Entries)
      Consumers[E.Begin ? E.Begin : E.Call] = Body;
  for (Function &F : M)
    if (F.getName().starts_with("__kmpc_push_num_threads") ||
        F.getName() == "__kmpc_push_proc_bind")
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallBase>(U))
          Pushes.push_back(follow(*Call));

  for (bool Changed = true; std::exchange(Changed, false);)
    for (Push &P : Pushes) {
      P.Movable &=
          none_of(P.Bodies, [&](auto *Body) { return entangled(*Body); });
      for (Function *Body : P.Bodies)
        Changed |= !P.Movable && Entangled.try_emplace(Body, P.Call).second;
    }
}

Clauses::Push Clauses::follow(CallBase &Call) const {
  Push P{&Call, {}, isa<CallInst>(Call) && roleOf(Call) != Role::OtherOpenMP};
  SmallVector<Instruction *> Work{&Call};
  SmallPtrSet<BasicBlock *, 8> Seen;
  while (!Work.empty()) {
    Instruction *I = Work.pop_back_val();
    if (Function *Body = Consumers.lookup(I)) {
      P.Bodies.push_back(Body);
      continue;
    }
    P.Movable &= !mayFork(*I) && !isa<ReturnInst, ResumeInst>(I);
    if (!I->isTerminator())
      Work.push_back(I->getNextNode());
    else
      for (BasicBlock *Next : successors(I))
        if (Seen.insert(Next).second)
          Work.push_back(&Next->front());
  }
  return P;
}

DenseMap<CallBase *, Clauses::Values> Clauses::detach() {
  // Each function gets a variable for each of libomp's two.
  MapVector<Function *, SmallVector<AllocaInst *, 2>> Variables;
  for (Push &P : Pushes) {
    if (!P.Movable)
      continue;
    Function *F = P.Call->getFunction();
    auto &Pending = Variables[F];
    for (IRBuilder<> B(&F->front().front()); Pending.size() < 2;)
      B.CreateStore(B.getInt32(0),
                    Pending.emplace_back(B.CreateAlloca(B.getInt32Ty())));
    IRBuilder<> B(P.Call);
    B.CreateStore(B.CreateBinaryIntrinsic(
                      Intrinsic::smax, P.Call->getArgOperand(2), B.getInt32(0)),
                  Pending[roleOf(*P.Call) == Role::PushProcBind]);
    P.Call->eraseFromParent();
  }

  SmallVector<std::pair<CallBase *, std::array<WeakTrackingVH, 2>>> Taken;
  for (const auto &[Body, Entries] : Regions)
    for (const Entry &E : Entries) {
      IRBuilder<> B(E.Call);
      Taken.push_back({E.Call, {B.getInt32(0), B.getInt32(0)}});
      for (auto [Value, Variable] :
           zip(Taken.back().second, Variables.lookup(E.Call->getFunction()))) {
        Value = B.CreateLoad(B.getInt32Ty(), Variable);
        B.CreateStore(B.getInt32(0), Variable);
      }
    }
  for (auto &[F, Pending] : Variables) {
    DominatorTree DT(*F);
    PromoteMemToReg(Pending, DT);
  }
  DenseMap<CallBase *, Values> Result;
  for (auto &[Call, Pair] : Taken)
    Result[Call] = {Pair[0], Pair[1]};
  return Result;
}

} // namespace adapt
