#include "pass/omp/Locking.h"

#include "cost-model/effects.h"
#include "pass/Versions.h"
#include "pass/omp/Zones.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace adapt {
namespace {

/// The calls that took the locks, oldest first.
using Held = SmallVector<const CallBase *, 2>;

bool sameExpression(const Value *A, const Value *B, unsigned Depth = 8) {
  if (A == B)
    return true;
  const auto *I = dyn_cast<Instruction>(A), *J = dyn_cast<Instruction>(B);
  return Depth && I && J && !isa<PHINode, CallBase, AllocaInst>(I) &&
         I->isSameOperationAs(J) &&
         all_of(zip(I->operand_values(), J->operand_values()), [&](auto Pair) {
           return sameExpression(std::get<0>(Pair), std::get<1>(Pair),
                                 Depth - 1);
         });
}

bool sameLock(const CallBase *A, const CallBase *B) {
  auto LockOf = [](const CallBase *Call) -> const Value * {
    if (is_contained({Role::BeginCatch, Role::EndCatch}, roleOf(*Call)))
      return nullptr;
    // A critical section's name follows the location and the thread.
    return Call->getArgOperand(Call->arg_size() >= 3 ? 2 : 0);
  };
  const Value *First = LockOf(A), *Second = LockOf(B);
  return First && Second ? sameExpression(First, Second) : First == Second;
}

/// Whether the edge is taken because the latest lock call returned an error.
bool isFailure(const BasicBlock &From, const BasicBlock *To,
               const Held &Locks) {
  ComparePredicate Pred;
  BasicBlock *True = nullptr, *False = nullptr;
  return !Locks.empty() &&
         match(From.getTerminator(),
               m_Br(m_ICmp(Pred, m_Specific(Locks.back()), m_Zero()), True,
                    False)) &&
         ICmpInst::isEquality(Pred) && roleOf(*Locks.back()) == Role::Acquire &&
         To == (Pred == ICmpInst::ICMP_EQ ? False : True);
}

/// Returns false if the instruction releases a lock that is not held.
bool apply(const Instruction &I, Held &Locks, Circumstances &Marks) {
  Role R = roleOf(&I);
  if (R == Role::Acquire || R == Role::BeginCatch) {
    Locks.push_back(cast<CallBase>(&I));
  } else if (R == Role::Release || R == Role::EndCatch) {
    auto Taken = find_if(reverse(Locks), [&](auto *A) {
      return sameLock(A, cast<CallBase>(&I));
    });
    if (Taken == Locks.rend())
      return false;
    Locks.erase(std::prev(Taken.base()));
  } else if (!Locks.empty()) {
    Marks[&I] |= ADAPT_CALL_LOCKED;
  }
  return true;
}

} // namespace

const Instruction *markLocked(const Function &F, Circumstances &Marks) {
  SmallPtrSet<const BasicBlock *, 8> Doomed;
  findDoomedBlocks(F, Doomed);
  DenseMap<const BasicBlock *, Held> OnEntry{{&F.getEntryBlock(), {}}};
  SmallVector<const BasicBlock *> Work{&F.getEntryBlock()};
  while (!Work.empty()) {
    const BasicBlock *BB = Work.pop_back_val();
    Held Locks = OnEntry[BB];
    for (const Instruction &I : *BB)
      if (!apply(I, Locks, Marks))
        return &I;
    if (isa<ReturnInst, ResumeInst>(BB->getTerminator()) && !Locks.empty())
      return Locks.back();
    for (const BasicBlock *Next : successors(BB)) {
      if (Doomed.contains(Next))
        continue;
      Held Passed = Locks;
      if (isFailure(*BB, Next, Locks))
        Passed.pop_back();
      auto [Known, New] = OnEntry.try_emplace(Next, Passed);
      if (New)
        Work.push_back(Next);
      else if (!equal(Known->second, Passed, sameLock))
        return Passed.empty() ? Known->second.back() : Passed.back();
    }
  }
  return nullptr;
}

} // namespace adapt
