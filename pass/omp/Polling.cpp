#include "pass/omp/Polling.h"

#include "cost-model/effects.h"
#include "pass/omp/Zones.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace adapt {
namespace {

bool readsShare(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load)
    return roleOf(&I) == Role::DispatchNext;
  const Value *Slot = Load->getPointerOperand();
  return isa<AllocaInst>(Slot) && any_of(Slot->users(), [](const User *U) {
           return is_contained({Role::StaticInit, Role::DispatchNext},
                               roleOf(U));
         });
}

class LoopJudge {
public:
  LoopJudge(const Loop &L, const DominatorTree &DT, ScalarEvolution &SE,
            const SmallPtrSetImpl<const BasicBlock *> &Doomed,
            const Circumstances &Locked)
      : L(L), DT(DT), SE(SE), Doomed(Doomed), Locked(Locked) {}

  /// Whether the number of turns is settled whatever other threads do.
  bool endsByItself() {
    SmallVector<Loop::Edge> Exits;
    L.getExitEdges(Exits);
    bool HasSureExit = false;
    for (auto [From, To] : Exits) {
      const auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
      Worksharing = false;
      if (Branch && isSteady(Branch->getCondition()))
        HasSureExit |= Worksharing || isOnEveryTurn(From);
      else if (!To->isEHPad() && !Doomed.contains(To))
        return false;
    }
    return HasSureExit;
  }

  /// A compare-and-swap that retries with the value it saw fails only because
  /// another thread has succeeded.
  bool retriesUpdate() const {
    for (BasicBlock *BB : L.blocks()) {
      Value *Swap = nullptr;
      BasicBlock *Done = nullptr, *Again = nullptr;
      if (!match(BB->getTerminator(),
                 m_Br(m_ExtractValue<1>(m_Value(Swap)), Done, Again)) ||
          !isa<AtomicCmpXchgInst>(Swap) || L.contains(Done) ||
          !isOnEveryTurn(BB))
        continue;
      auto *Expected =
          dyn_cast<PHINode>(cast<AtomicCmpXchgInst>(Swap)->getCompareOperand());
      if (Expected && Expected->getParent() == L.getHeader() &&
          all_of(Expected->incoming_values(), [&](Use &U) {
            return !L.contains(Expected->getIncomingBlock(U)) ||
                   match(U.get(), m_ExtractValue<0>(m_Specific(Swap)));
          }))
        return true;
    }
    return false;
  }

  bool meetsTeam() const {
    return any_of(L.blocks(), [&](BasicBlock *BB) {
      return any_of(*BB, [](auto &I) { return roleOf(&I) == Role::Barrier; }) &&
             isOnEveryTurn(BB);
    });
  }

private:
  bool isOnEveryTurn(const BasicBlock *BB) const {
    return all_of(predecessors(L.getHeader()), [&](const BasicBlock *Pred) {
      return !L.contains(Pred) || DT.dominates(BB, Pred);
    });
  }

  bool isCounter(Value *V) const {
    while (isa<CastInst>(V))
      V = cast<CastInst>(V)->getOperand(0);
    const auto *Counter = SE.isSCEVable(V->getType())
                              ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(V))
                              : nullptr;
    return Counter && Counter->getLoop() == &L &&
           SE.isKnownNonZero(Counter->getStepRecurrence(SE));
  }

  bool isSynchronised(const LoadInst &Load) const {
    return !Load.isSimple() || (Locked.lookup(&Load) & ADAPT_CALL_LOCKED) ||
           any_of(L.blocks(), [](BasicBlock *BB) {
             return any_of(*BB, [](auto &I) {
               return isa<FenceInst>(I) || roleOf(&I) == Role::Flush;
             });
           });
  }

  bool isSteady(Value *Condition) {
    // A counter gets to its bound even if the bound is read again on each turn.
    auto *Compare = dyn_cast<ICmpInst>(Condition);
    bool Counts = Compare && any_of(Compare->operand_values(),
                                    [&](Value *V) { return isCounter(V); });
    SmallVector<const Value *> Work{Condition};
    SmallPtrSet<const Value *, 16> Seen;
    while (!Work.empty()) {
      const auto *I = dyn_cast<Instruction>(Work.pop_back_val());
      if (!I || !Seen.insert(I).second)
        continue;
      if (readsShare(*I)) {
        Worksharing = true;
        continue;
      }
      if (!L.contains(I))
        continue;
      const auto *Load = dyn_cast<LoadInst>(I);
      if (Load ? !Counts || isSynchronised(*Load) : I->mayReadOrWriteMemory())
        return false;
      // Which way a join was reached may depend on anything.
      if (isa<PHINode>(I) && I->getParent() != L.getHeader() &&
          !mergesReloads(*I))
        return false;
      append_range(Work, I->operand_values());
    }
    return true;
  }

  /// The optimiser reloads a bound only on the paths that might have changed
  /// it.
  static bool mergesReloads(const Instruction &Phi) {
    SmallVector<const Value *> Work{&Phi};
    SmallPtrSet<const Value *, 8> Seen;
    while (!Work.empty()) {
      const Value *V = Work.pop_back_val();
      if (!isa<PHINode>(V) && !isa<LoadInst>(V) && !isMadeFromShare(V))
        return false;
      if (isa<PHINode>(V) && Seen.insert(V).second)
        append_range(Work, cast<PHINode>(V)->incoming_values());
    }
    return true;
  }

  static bool isMadeFromShare(const Value *V, unsigned Depth = 2) {
    const auto *I = dyn_cast<Instruction>(V);
    return I && !isa<PHINode>(I) &&
           (readsShare(*I) ||
            (Depth && any_of(I->operand_values(), [&](auto *Part) {
               return isMadeFromShare(Part, Depth - 1);
             })));
  }

  const Loop &L;
  const DominatorTree &DT;
  ScalarEvolution &SE;
  const SmallPtrSetImpl<const BasicBlock *> &Doomed;
  const Circumstances &Locked;
  bool Worksharing = false;
};

} // namespace

unsigned judgeLoop(const Loop &L,
                   const SmallPtrSetImpl<const BasicBlock *> &Doomed,
                   const Circumstances &Locked, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  LoopJudge Judge(L, FAM.getResult<DominatorTreeAnalysis>(F),
                  FAM.getResult<ScalarEvolutionAnalysis>(F), Doomed, Locked);
  if (Judge.retriesUpdate() || Judge.endsByItself())
    return 0;
  return Judge.meetsTeam() ? ADAPT_CALL_POLLED_AS_TEAM : ADAPT_CALL_POLLED;
}

void markPolled(Function &F, ArrayRef<Instruction *> Sources,
                FunctionAnalysisManager &FAM, Circumstances &Marks) {
  if (Sources.empty())
    return;
  const LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  ReversePostOrderTraversal<const Function *> Order(&F);
  unsigned Everywhere = containsIrreducibleCFG<const BasicBlock *>(Order, LI)
                            ? ADAPT_CALL_POLLED
                            : 0;
  SmallPtrSet<const BasicBlock *, 8> Doomed;
  findDoomedBlocks(F, Doomed);
  DenseMap<const Loop *, unsigned> Verdicts;
  for (Instruction *Source : Sources) {
    unsigned Mark = Everywhere;
    for (const Loop *L = LI.getLoopFor(Source->getParent()); L;
         L = L->getParentLoop()) {
      auto [Verdict, New] = Verdicts.try_emplace(L, 0);
      if (New)
        Verdict->second = judgeLoop(*L, Doomed, Marks, FAM);
      Mark |= Verdict->second;
    }
    Marks[Source] |= Mark;
  }
}

} // namespace adapt
