#include "pass/omp/Zones.h"

#include "pass/Versions.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace adapt {
namespace {

/// The call that hands the thread its share of the loop that Init opens.
CallBase *shareCall(CallBase &Init, const DominatorTree &DT) {
  if (roleOf(Init) == Role::StaticInit)
    return &Init;
  for (DomTreeNode *Node : depth_first(DT.getNode(Init.getParent())))
    for (Instruction &I : *Node->getBlock())
      if (roleOf(&I) == Role::DispatchNext && DT.dominates(&Init, &I) &&
          none_of(predecessors(I.getParent()), [&](BasicBlock *Pred) {
            return Pred != Init.getParent() &&
                   !DT.dominates(I.getParent(), Pred);
          }))
        return cast<CallBase>(&I);
  return nullptr;
}

/// Adds what the loop's exits are computed from to Slice, and tells whether
/// that includes the thread's share. Source code cannot name the share's
/// bounds.
bool sliceExits(Loop &L, CallBase &Share, const Zones &Z,
                SmallPtrSetImpl<const Value *> &Slice) {
  ShareOperands Operands(Share);
  SmallVector<Value *> Work;
  SmallVector<Loop::Edge> Exits;
  L.getExitEdges(Exits);
  for (auto [From, To] : Exits)
    if (auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
        Branch && (From == L.getHeader() || !Z.isDoomed(To)))
      Work.push_back(Branch->getCondition());
  SmallPtrSet<const Value *, 16> Seen;
  bool Driven = false;
  while (!Work.empty()) {
    auto *I = dyn_cast<Instruction>(Work.pop_back_val());
    if (!I || !Seen.insert(I).second)
      continue;
    if (auto *Load = dyn_cast<LoadInst>(I))
      Driven |= is_contained({Operands.Upper, Operands.Stride},
                             Load->getPointerOperand());
    else if (isa<CallBase>(I) && !isa<IntrinsicInst>(I))
      Driven |= I == &Share;
    else
      append_range(Work, I->operand_values());
  }
  if (Driven)
    set_union(Slice, Seen);
  return Driven;
}

} // namespace

void findDoomedBlocks(const Function &F,
                      SmallPtrSetImpl<const BasicBlock *> &Doomed) {
  for (const BasicBlock *BB : post_order(&F)) {
    bool Ends = succ_empty(BB) ? isa<UnreachableInst>(BB->getTerminator())
                               : all_of(successors(BB), [&](auto *Next) {
                                   return Doomed.contains(Next);
                                 });
    if (Ends && !BB->isEntryBlock() &&
        none_of(*BB, [](auto &I) { return isConstruct(roleOf(&I)); }))
      Doomed.insert(BB);
  }
}

Zones::Zones(Function &F) : DT(F), LI(DT) {
  findDoomedBlocks(F, Doomed);
  SmallVector<CallBase *> Constructs;
  for (Instruction &I : instructions(F))
    if (isConstruct(roleOf(&I)) && DT.isReachableFromEntry(I.getParent()))
      Constructs.push_back(cast<CallBase>(&I));

  for (CallBase *Call : Constructs) {
    Role R = roleOf(*Call);
    if (R == Role::StaticInit || R == Role::DispatchInit)
      addLoop(*Call);
    else if (R == Role::Elect || R == Role::Masked)
      addGuarded(*Call, open(Zone::Once, *Call));
    else if (R == Role::Reduce)
      addCombine(*Call);
  }
  addErrorPaths(F);

  // Only some threads get to a construct inside another.
  for (CallBase *Call : Constructs) {
    Role R = roleOf(*Call);
    if (isShared(Call->getParent()) && R != Role::Turn && R != Role::Sequence &&
        R != Role::EndElect && R != Role::DispatchNext)
      Irregular = Call;
  }
}

Zone &Zones::open(Zone::Kinds Kind, CallBase &Start, const Value *Construct) {
  return All.emplace_back(
      Zone{Kind, &Start, Construct ? Construct : &Start, {}, {}});
}

void Zones::claim(BasicBlock *BB, Zone &Z) {
  if (Map.try_emplace(BB, &Z).first->second != &Z)
    Irregular = Z.Start;
}

void Zones::addLoop(CallBase &Init) {
  CallBase *Share = shareCall(Init, DT);
  if (!Share || scheduleOf(Init) == Schedule::Foreign) {
    Irregular = &Init;
    return;
  }
  Value *IsLast = ShareOperands(*Share).IsLast;
  bool Again =
      any_of(All, [&](const Zone &Z) { return Z.Construct == IsLast; });
  Loop *Outer = LI.getLoopFor(Init.getParent());
  bool Chunked = Share != &Init || scheduleOf(Init) != Schedule::Blocked;
  // `for simd` with an `if` clause has two copies of its loop.
  for (Loop *Root : Outer ? Outer->getSubLoops() : LI.getTopLevelLoops()) {
    SmallPtrSet<const Value *, 16> Control;
    if (!DT.dominates(&Init, Root->getHeader()) ||
        !sliceExits(*Root, *Share, *this, Control))
      continue;
    Zone &Z = open(Zone::Loop, Init, IsLast);
    Z.Control = std::move(Control);
    Z.Drivers.push_back(Root);
    for (Loop *Inner : Root->getSubLoops())
      if (Chunked && sliceExits(*Inner, *Share, *this, Z.Control))
        Z.Drivers.push_back(Inner);
    for (BasicBlock *BB : Root->blocks())
      claim(BB, Z);
  }
  for (User *U : IsLast->users())
    if (auto *Flag = dyn_cast<LoadInst>(U); Flag && !of(Flag) && !Again)
      addGuarded(*Flag, open(Zone::Last, Init, IsLast));
}

/// Claims the blocks that run only when Token is not zero.
void Zones::addGuarded(Instruction &Token, Zone &Z) {
  // A condition, and the value that it has for the other threads.
  SmallVector<std::pair<Instruction *, bool>> Work;
  for (User *U : Token.users()) {
    ComparePredicate Pred;
    if (match(U, m_ICmp(Pred, m_Specific(&Token), m_Zero())) &&
        ICmpInst::isEquality(Pred))
      Work.emplace_back(cast<Instruction>(U), Pred == ICmpInst::ICMP_EQ);
    else
      Irregular = &Token;
  }
  while (!Work.empty()) {
    auto [Condition, Others] = Work.pop_back_val();
    for (User *U : Condition->users()) {
      if (Others ? match(U, m_LogicalOr()) : match(U, m_LogicalAnd())) {
        Work.emplace_back(cast<Instruction>(U), Others);
        continue;
      }
      auto *Branch = dyn_cast<BranchInst>(U);
      BasicBlock *First = Branch ? Branch->getSuccessor(Others) : nullptr;
      if (!First || !DT.dominates({Branch->getParent(), First}, First)) {
        Irregular = &Token;
        continue;
      }
      for (DomTreeNode *Node : depth_first(DT.getNode(First)))
        claim(Node->getBlock(), Z);
    }
  }
}

/// Expects the opening and closing calls each to end a block.
void Zones::addCombine(CallBase &Reduce) {
  Zone &Z = open(Zone::Combine, Reduce);
  SmallVector<BasicBlock *> Work(successors(Reduce.getParent()));
  while (!Work.empty()) {
    BasicBlock *BB = Work.pop_back_val();
    if (of(BB) || isDoomed(BB))
      continue;
    claim(BB, Z);
    if (none_of(*BB, [](auto &I) { return roleOf(&I) == Role::EndReduce; }))
      append_range(Work, successors(BB));
  }
}

/// An error path out of an iteration is not in the loop, but is part of the
/// iteration.
void Zones::addErrorPaths(Function &F) {
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    if (!isDoomed(BB) || of(BB))
      continue;
    BasicBlock *Above = DT.getNode(BB)->getIDom()->getBlock();
    Zone *Z = of(Above);
    if (Z && Z->Kind == Zone::Loop && Above != Z->Drivers.front()->getHeader())
      claim(BB, *Z);
  }
}

bool Zones::isCarried(const Value *V) const {
  const auto *Phi = dyn_cast<PHINode>(V);
  const Zone *Z = Phi ? of(Phi) : nullptr;
  return Z && !Z->Control.contains(Phi) && any_of(Z->Drivers, [&](Loop *L) {
           return L->getHeader() == Phi->getParent();
         });
}

} // namespace adapt
