#include "pass/omp/Effects.h"

#include "pass/omp/LocalEffects.h"
#include "pass/omp/Locking.h"
#include "pass/omp/Partition.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/Module.h"

#include <deque>

using namespace llvm;

namespace adapt {
namespace {

/// Less than any thread is likely to have to spare.
constexpr uint64_t DeepStackBytes = 16384;

struct Node {
  Function *F = nullptr;
  LocalEffects Own;
  SmallVector<Node *> Callees;
  Summary Total;
  /// Whether links, its own or its callees', may add to Total.
  bool Open = false;
  uint64_t StackBytes = 0; // along its deepest chain of calls
};

} // namespace
} // namespace adapt

template <> struct llvm::GraphTraits<adapt::Node *> {
  using NodeRef = adapt::Node *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef N) { return N; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef N) { return N->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace adapt {
namespace {

class Graph {
public:
  Graph(Module &M, const RegionMap &Regions, const Clauses &Pushes,
        bool Linkable, FunctionAnalysisManager &FAM)
      : Regions(Regions), Linkable(Linkable), FAM(FAM) {
    EffectScanner Scanner(M, Regions, Linkable, FAM);
    for (Function &F : M)
      if (!F.isDeclarationForLinker()) {
        Node &N = Nodes.emplace_back(Node{&F, Scanner.scan(F), {}, {}});
        N.Total.CallsParameter = Scanner.callsParameter(F);
        Root.Callees.push_back(Index[&F] = &N);
      }
    for (Node &N : Nodes)
      for (const LocalEffects::Call &Call : N.Own.Calls)
        if (Node *Callee = Index.lookup(Call.Callee))
          N.Callees.push_back(Callee);
    for (const auto &[Body, Entries] : Regions) {
      Summary &Total = Index[Body]->Total;
      if (const CallBase *Push = Pushes.entangled(*Body))
        Total.add(ADAPT_BIT(ADAPT_RUNTIME_CALL), Push);
      if (std::optional<Obstacle> Found = partitionObstacle(*Body))
        Total.add(ADAPT_BIT(Found->Kind), Body);
      // Clang forgets FENV_ACCESS in the body, but its caller may test the
      // flags.
      for (const Entry &E : Entries)
        if (E.Call->getFunction()->hasFnAttribute(Attribute::StrictFP))
          Total.add(ADAPT_BIT(ADAPT_STRICT_FLOAT), E.Call);
    }
  }

  SummaryMap solve() {
    for (auto Cycle = scc_begin(&Root); Cycle->front() != &Root; ++Cycle) {
      for_each(*Cycle, [&](Node *N) { settle(*N); });
      // Each round sees what the one before found in the cycle's other members.
      for (adapt_effects Before = 0; Cycle.hasCycle();) {
        adapt_effects After = share(*Cycle);
        if (std::exchange(Before, After) == After)
          break;
        for_each(*Cycle, [&](Node *N) { settle(*N); });
      }
    }
    SummaryMap Summaries;
    for (Node &N : Nodes)
      Summaries[N.F] = std::move(N.Total);
    return Summaries;
  }

private:
  static adapt_effects share(ArrayRef<Node *> Cycle) {
    Summary Union;
    for (Node *N : Cycle)
      Union.add(N->Total.Effects, N->Total, nullptr);
    Union.add(adapt_effects_of_recursion(Union.Effects),
              &Cycle.front()->F->front().front());
    bool Open = any_of(Cycle, [](Node *N) { return N->Open; });
    for (Node *N : Cycle) {
      N->Total.add(Union.Effects, Union, nullptr);
      N->Open = Open;
    }
    return Union.Effects;
  }

  bool needsLink(const LocalEffects::Call &Call) const {
    const Node *Callee = Index.lookup(Call.Callee);
    return !Callee || Callee->Open || (Linkable && isReplaceable(*Call.Callee));
  }

  Circumstances circumstancesIn(Node &N, bool Linked) {
    SmallVector<Instruction *> Sources;
    for (auto [I, Effects] : N.Own.Events)
      if (Effects & ADAPT_BIT(ADAPT_SYNCHRONISED))
        Sources.push_back(I);
    for (const LocalEffects::Call &Call : N.Own.Calls)
      if (const Node *Callee = Index.lookup(Call.Callee);
          (Callee && Callee->Total.has(ADAPT_SYNCHRONISED)) ||
          (Linked && needsLink(Call)))
        Sources.push_back(Call.Site);
    Circumstances Marks;
    if (const Instruction *Unpaired =
            N.Own.Locks ? markLocked(*N.F, Marks) : nullptr)
      N.Total.add(ADAPT_BIT(ADAPT_LOCK_HELD), Unpaired);
    markPolled(*N.F, Sources, FAM, Marks);
    return Marks;
  }

  void absorb(Node &N, const Circumstances &Marks) {
    for (auto [I, Effects] : N.Own.Events)
      N.Total.add(adapt_effects_in_context(Effects, Marks.lookup(I)), I);
    for (const LocalEffects::Call &Call : N.Own.Calls) {
      const Node *Callee = Index.lookup(Call.Callee);
      if (!Callee)
        continue;
      N.Total.add(adapt_effects_of_call(Callee->Total.Effects,
                                        Call.Bits | Marks.lookup(Call.Site)),
                  Callee->Total, Call.Site);
      // A pointer leads to no clone, and perhaps to another file's copy.
      if (Call.Passed &&
          (Callee->Total.has(ADAPT_CONSTRUCT) ||
           (Callee->Total.dependsOnTeam() && Call.Callee->isWeakForLinker())))
        N.Total.add(ADAPT_BIT(ADAPT_INDIRECT_CALL), Call.Site);
    }
    // A table of label addresses would lead from a clone back to the original.
    if (N.Total.dependsOnTeam())
      for (BasicBlock &BB : *N.F)
        if (BB.hasAddressTaken())
          N.Total.add(ADAPT_BIT(ADAPT_ASSEMBLY), &BB.front());
  }

  /// Links are no use to what is fixed anyway, except to a region that
  /// OMP_DYNAMIC might free.
  bool wantsLinks(const Node &N) const {
    return !(N.Total.Effects & ADAPT_NEEDS_REAL_THREADS &
             ~(Regions.contains(N.F) ? ADAPT_UNSEEN : 0));
  }

  void settle(Node &N) {
    absorb(N, Circumstances());
    N.StackBytes = N.Own.FrameBytes;
    for (const Node *Callee : N.Callees)
      N.StackBytes =
          std::max(N.StackBytes, N.Own.FrameBytes + Callee->StackBytes);
    if (N.StackBytes > DeepStackBytes)
      N.Total.add(ADAPT_BIT(ADAPT_DEEP_STACK), &N.F->front().front());
    Circumstances Marks = circumstancesIn(N, wantsLinks(N));
    absorb(N, Marks);
    MapVector<std::pair<Function *, unsigned>, unsigned> Links;
    for (const LocalEffects::Call &Call : N.Own.Calls) {
      if (!wantsLinks(N) || !needsLink(Call))
        continue;
      Links[{Call.Callee, Call.Bits & ADAPT_CALL_FORKED}] |=
          Call.Bits | Marks.lookup(Call.Site);
      const Node *Callee = Index.lookup(Call.Callee);
      if (!N.Total.Elsewhere)
        N.Total.Elsewhere = Callee ? Callee->Total.Elsewhere : Call.Site;
    }
    N.Total.Links.clear();
    for (auto [Key, Bits] : Links)
      N.Total.Links.push_back({Key.first, Bits});
    N.Open = !Links.empty();
  }

  const RegionMap &Regions;
  bool Linkable;
  FunctionAnalysisManager &FAM;
  Node Root;
  std::deque<Node> Nodes;
  DenseMap<const Function *, Node *> Index;
};

} // namespace

void Summary::add(adapt_effects More, const Value *Cause) {
  static const Summary None;
  add(More, None, Cause);
}

void Summary::add(adapt_effects More, const Summary &Callee,
                  const Value *Call) {
  for (adapt_effects New = More & ~Effects; New; New &= New - 1) {
    int Bit = countr_zero(New);
    Witness[Bit] = Callee.Witness[Bit] ? Callee.Witness[Bit] : Call;
  }
  Effects |= More;
}

std::optional<Obstacle> Summary::obstacle() const {
  adapt_effects All = adapt_effects_of_region(Effects);
  if (!(All & ADAPT_OBSTACLES))
    return std::nullopt;
  auto First = adapt_effect(countr_zero(All));
  const Value *Cause = has(First)
                           ? Witness[First]
                           : Witness[countr_zero(All & ADAPT_UNFOLDABLE)];
  if (const auto *Body = dyn_cast<Function>(Cause))
    return partitionObstacle(*Body);
  return Obstacle(First, *cast<Instruction>(Cause));
}

SummaryMap summarise(Module &M, const RegionMap &Regions, const Clauses &Pushes,
                     bool Linkable, FunctionAnalysisManager &FAM) {
  return Graph(M, Regions, Pushes, Linkable, FAM).solve();
}

} // namespace adapt
