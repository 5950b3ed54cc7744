#include "pass/omp/Effects.h"

#include "pass/omp/Arithmetic.h"
#include "pass/omp/Locking.h"
#include "pass/omp/Partition.h"
#include "pass/omp/Zones.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include <deque>

using namespace llvm;

namespace adapt {
namespace {

constexpr uint64_t LargeFrameBytes = uint64_t(64) * 1024;

/// A function's own effects and its calls.
struct Node {
  Function *F = nullptr;
  /// Instructions with effects that depend on their circumstances.
  SmallVector<std::pair<Instruction *, adapt_effects>> Events;
  struct Call {
    Instruction *Site;
    unsigned Bits;
  };
  /// These two are in step.
  SmallVector<Call> Calls;
  SmallVector<Node *> Callees;
  bool Locks = false;
  Summary Total;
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

adapt_effects effectsOfIntrinsic(const IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::thread_pointer:
  case Intrinsic::frameaddress:
  case Intrinsic::returnaddress:
  case Intrinsic::read_register:
    return ADAPT_BIT(ADAPT_ASSEMBLY);
  case Intrinsic::stacksave:
  case Intrinsic::stackrestore:
  case Intrinsic::trap:
  case Intrinsic::ubsantrap:
  case Intrinsic::prefetch:
  case Intrinsic::vastart:
  case Intrinsic::vacopy:
  case Intrinsic::vaend:
    return 0;
  default:
    if (Call.isVolatile())
      return ADAPT_BIT(ADAPT_SYNCHRONISED);
    return Call.isAssumeLikeIntrinsic() || Call.onlyAccessesArgMemory() ||
                   Call.onlyReadsMemory()
               ? 0
               : ADAPT_BIT(ADAPT_ASSEMBLY);
  }
}

adapt_effects effectsOfAccess(const Instruction &I) {
  if (const auto *Slot = dyn_cast<AllocaInst>(&I)) {
    std::optional<TypeSize> Size = Slot->getAllocationSize(I.getDataLayout());
    return Size && Size->getKnownMinValue() < LargeFrameBytes
               ? 0
               : ADAPT_BIT(ADAPT_DEEP_STACK);
  }
  if (isa<FenceInst>(I))
    return ADAPT_BIT(ADAPT_SYNCHRONISED);
  if (!(I.isAtomic() || I.isVolatile()) || I.use_empty())
    return 0;
  // The guard of a static local variable.
  const Value *Address = getLoadStorePointerOperand(&I);
  return Address && isa<GlobalVariable>(Address) &&
                 Address->getName().starts_with("_ZGV")
             ? 0
             : ADAPT_BIT(ADAPT_SYNCHRONISED);
}

class Graph {
public:
  Graph(const RegionMap &Regions, FunctionAnalysisManager &FAM) : FAM(FAM) {
    for (const auto &[Body, Entries] : Regions) {
      Node *N = nodeFor(*Body);
      Root.Callees.push_back(N);
      if (std::optional<Obstacle> Found = partitionObstacle(*Body))
        N->Total.add(ADAPT_BIT(Found->Kind), Body);
      for (const Entry &E : Entries) {
        Brackets.insert_range(
            std::initializer_list<const Value *>{E.Begin, E.End});
        // Clang forgets FENV_ACCESS in the body, but its caller may test the
        // flags.
        if (E.Call->getFunction()->hasFnAttribute(Attribute::StrictFP))
          N->Total.add(ADAPT_BIT(ADAPT_STRICT_FLOAT), E.Call);
      }
    }
    // Scanning adds nodes.
    for (size_t Next = 0; Next < Nodes.size(); ++Next) // NOLINT(*-loop-convert)
      scan(Nodes[Next]);
  }

  SummaryMap solve() {
    SummaryMap Summaries;
    for (auto Cycle = scc_begin(&Root);
         !Cycle.isAtEnd() && Cycle->front() != &Root; ++Cycle) {
      // The second round sees all that the cycle's other members do.
      for (int Round = Cycle.hasCycle() ? 2 : 1; Round; --Round) {
        Summary Union;
        for (Node *N : *Cycle) {
          settle(*N);
          Union.add(N->Total.Effects, N->Total, nullptr);
        }
        if (Cycle.hasCycle())
          Union.add(adapt_effects_of_recursion(Union.Effects),
                    &Cycle->front()->F->front().front());
        for (Node *N : *Cycle)
          Summaries[N->F] = N->Total = Union;
      }
    }
    return Summaries;
  }

private:
  Node *nodeFor(Function &F) {
    Node *&N = Index[&F];
    if (!N) {
      N = &Nodes.emplace_back();
      N->F = &F;
    }
    return N;
  }

  void addCall(Node &N, Instruction &Site, Function &Callee,
               unsigned Bits = 0) {
    N.Calls.push_back({&Site, Bits});
    N.Callees.push_back(nodeFor(Callee));
  }

  void scan(Node &N) {
    Function &F = *N.F;
    Arithmetic Floats(F, FAM.getResult<TargetLibraryAnalysis>(F));
    SmallPtrSet<const BasicBlock *, 8> Doomed;
    findDoomedBlocks(F, Doomed);
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      adapt_effects Effects =
          Floats.effectsOf(I) |
          (Call ? effectsOfCall(N, *Call, Doomed.contains(I.getParent()))
                : effectsOfAccess(I));
      if (threadLocalOperand(I))
        Effects |= ADAPT_BIT(ADAPT_THREAD_LOCAL);
      if (Call && Call->isStrictFP())
        Effects |= ADAPT_BIT(ADAPT_STRICT_FLOAT);
      if (Effects)
        N.Events.emplace_back(&I, Effects);
    }
  }

  adapt_effects effectsOfCall(Node &N, CallBase &Call, bool Doomed) {
    if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call))
      return effectsOfIntrinsic(*Intrinsic);
    if (auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
      return ADAPT_BIT(Asm->getAsmString().empty() ? ADAPT_SYNCHRONISED
                                                   : ADAPT_ASSEMBLY);
    if (Function *Body = bodyEnteredBy(Call)) {
      addCall(N, Call, *Body, ADAPT_CALL_FORKED);
      return 0;
    }
    if (Function *Callee = visibleCallee(Call)) {
      addCall(N, Call, *Callee);
      return 0;
    }
    Role R = roleOf(Call);
    if (isConstruct(R))
      return ADAPT_BIT(ADAPT_CONSTRUCT) |
             ((R == Role::StaticInit || R == Role::DispatchInit) &&
                      scheduleOf(Call) == Schedule::Foreign
                  ? ADAPT_BIT(ADAPT_RUNTIME_CALL)
                  : 0);
    return effectsOfLibraryCall(N, Call, R, Doomed) |
           followCallbacks(N, Call, R);
  }

  adapt_effects effectsOfLibraryCall(Node &N, CallBase &Call, Role R,
                                     bool Doomed) {
    switch (R) {
    case Role::Unknown:
      return ADAPT_BIT(isa<GlobalValue>(Call.getCalledOperand())
                           ? ADAPT_UNKNOWN_CALLEE
                           : ADAPT_INDIRECT_CALL);
    case Role::Stream:
      // Last words on the way to exit() are like the handlers that it runs.
      return Doomed ? 0 : ADAPT_BIT(ADAPT_UNKNOWN_CALLEE);
    case Role::BeginSerialized:
    case Role::EndSerialized:
      return Brackets.contains(&Call) ? 0 : ADAPT_BIT(ADAPT_RUNTIME_CALL);
    case Role::Fork:
    case Role::ForkIf:
    case Role::OtherOpenMP:
      return ADAPT_BIT(ADAPT_RUNTIME_CALL);
    case Role::Task:
      return ADAPT_BIT(ADAPT_TASKS);
    case Role::TeamQuery:
      return ADAPT_BIT(ADAPT_TEAM_QUERY);
    case Role::ThreadState:
      return ADAPT_BIT(ADAPT_THREAD_LOCAL);
    case Role::Release:
    case Role::BeginCatch:
      N.Locks = true;
      return 0;
    case Role::Acquire:
      N.Locks = true;
      return ADAPT_BIT(ADAPT_SYNCHRONISED);
    case Role::Flush:
    case Role::Clock:
      return ADAPT_BIT(ADAPT_SYNCHRONISED);
    default:
      return 0;
    }
  }

  /// A comparison function, or the destructor of what is thrown.
  adapt_effects followCallbacks(Node &N, CallBase &Call, Role R) {
    Value *Callback = nullptr;
    if (R == Role::Sort)
      Callback = Call.getArgOperand(Call.arg_size() - 1);
    else if (Call.getCalledOperand()->getName() == "__cxa_throw")
      Callback = Call.getArgOperand(2);
    auto *F = dyn_cast_or_null<Function>(Callback);
    if (F && !F->isDeclarationForLinker() && !F->isInterposable()) {
      addCall(N, Call, *F);
      return 0;
    }
    return R == Role::Sort ? ADAPT_BIT(ADAPT_INDIRECT_CALL) : 0;
  }

  void settle(Node &N) {
    SmallVector<Instruction *> Sources;
    for (auto [I, Effects] : N.Events)
      if (Effects & ADAPT_BIT(ADAPT_SYNCHRONISED))
        Sources.push_back(I);
    for (auto [Call, Callee] : zip(N.Calls, N.Callees))
      if (Callee->Total.has(ADAPT_SYNCHRONISED))
        Sources.push_back(Call.Site);
    Circumstances Marks;
    markPolled(*N.F, Sources, FAM, Marks);
    if (const Instruction *Unpaired =
            N.Locks ? markLocked(*N.F, Marks) : nullptr)
      N.Total.add(ADAPT_BIT(ADAPT_LOCK_HELD), Unpaired);

    for (auto [I, Effects] : N.Events)
      N.Total.add(adapt_effects_of_call(Effects, Marks.lookup(I)), I);
    for (auto [Call, Callee] : zip(N.Calls, N.Callees)) {
      N.Total.add(adapt_effects_of_call(Callee->Total.Effects,
                                        Call.Bits | Marks.lookup(Call.Site)),
                  Callee->Total, Call.Site);
      // A clone can only redirect the calls that it makes itself.
      if (!Call.Bits && Callee->Total.has(ADAPT_CONSTRUCT) &&
          !visibleCallee(*cast<CallBase>(Call.Site)))
        N.Total.add(ADAPT_BIT(ADAPT_INDIRECT_CALL), Call.Site);
    }
    // A table of label addresses would lead from a clone back to the original.
    if (N.Total.has(ADAPT_CONSTRUCT))
      for (BasicBlock &BB : *N.F)
        if (BB.hasAddressTaken())
          N.Total.add(ADAPT_BIT(ADAPT_TOO_COMPLEX), &BB.front());
  }

  FunctionAnalysisManager &FAM;
  Node Root;
  std::deque<Node> Nodes;
  DenseMap<const Function *, Node *> Index;
  SmallPtrSet<const Value *, 16> Brackets;
};

} // namespace

void Summary::add(adapt_effects More, const Value *Cause) {
  add(More, Summary(), Cause);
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
  if (!(Effects & ADAPT_OBSTACLES))
    return std::nullopt;
  auto First = adapt_effect(countr_zero(Effects));
  if (const auto *Body = dyn_cast<Function>(Witness[First]))
    return partitionObstacle(*Body);
  return Obstacle(First, *cast<Instruction>(Witness[First]));
}

SummaryMap summarise(const RegionMap &Regions, FunctionAnalysisManager &FAM) {
  return Graph(Regions, FAM).solve();
}

} // namespace adapt
