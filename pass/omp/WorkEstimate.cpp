#include "pass/omp/WorkEstimate.h"

#include "pass/Versions.h"
#include "pass/omp/EntryValues.h"
#include "pass/omp/Zones.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr uint64_t GuessedTrips = 16;
constexpr uint64_t GuessedCallWork = 1000;
constexpr uint64_t BytesPerWork = 2;
constexpr unsigned MostInstructions = 30000;
constexpr unsigned MostTerms = 48; // each is evaluated on every entry
constexpr size_t LongestFormula = 100;

std::optional<adapt_operation> operationOf(const Instruction &I) {
  if (I.isAtomic() && !isa<LoadInst, StoreInst, FenceInst>(I))
    return ADAPT_OP_ATOMIC;
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    if (Call->isAssumeLikeIntrinsic())
      return std::nullopt;
    Intrinsic::ID ID = Call->getIntrinsicID();
    if (ID == Intrinsic::sqrt)
      return ADAPT_OP_FLOAT_DIVIDE;
    return is_contained(
               std::initializer_list<Intrinsic::ID>{
                   Intrinsic::sin, Intrinsic::cos, Intrinsic::tan,
                   Intrinsic::exp, Intrinsic::exp2, Intrinsic::log,
                   Intrinsic::log2, Intrinsic::log10, Intrinsic::pow, Atan2,
                   Intrinsic::tanh},
               ID)
               ? ADAPT_OP_LIBRARY_CALL
               : ADAPT_OP_FLOAT_MULTIPLY;
  }
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    Role R = roleOf(*Call);
    if (Call->isInlineAsm())
      return std::nullopt;
    if (R == Role::Math &&
        Call->getCalledOperand()->getName().starts_with("sqrt"))
      return ADAPT_OP_FLOAT_DIVIDE;
    return R == Role::Output    ? ADAPT_OP_SYSTEM_CALL
           : R == Role::Unknown ? ADAPT_OP_CALL
                                : ADAPT_OP_LIBRARY_CALL;
  }
  switch (I.getOpcode()) {
  case Instruction::Load:
    return ADAPT_OP_LOAD;
  case Instruction::Store:
    return ADAPT_OP_STORE;
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FCmp:
    return ADAPT_OP_FLOAT_ADD;
  case Instruction::FMul:
    return ADAPT_OP_FLOAT_MULTIPLY;
  case Instruction::FDiv:
    return ADAPT_OP_FLOAT_DIVIDE;
  case Instruction::FRem:
    return ADAPT_OP_LIBRARY_CALL;
  default:
    if (I.isIntDivRem() && !isa<Constant>(I.getOperand(1)))
      return ADAPT_OP_INTEGER_DIVIDE;
    if (isa<BinaryOperator, ICmpInst, SelectInst>(I))
      return ADAPT_OP_INTEGER;
    return std::nullopt;
  }
}

/// A constant plus terms that are computed on entry.
struct Sum {
  double Constant = 0;
  Value *Variable = nullptr;
  std::string Terms;

  std::string text() const {
    std::string Number = std::to_string(uint64_t(Constant));
    return Terms.empty() ? Number : Number + " + " + Terms;
  }
};

/// What all the functions of one estimate share.
struct Builder {
  IRBuilderBase &B;
  FunctionAnalysisManager &FAM;
  const adapt_operation_costs &Costs;
  SmallPtrSet<const Function *, 8> Active;
  unsigned Instructions = 0, Terms = 0, Depth = 0;
  bool Bounded = true, Nested = false;
  double IterationWork = 0;

  Value *add(Value *X, Value *Y) const {
    return X ? B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, X, Y) : Y;
  }
  Value *total(const Sum &S) const {
    return add(S.Variable, B.getInt64(uint64_t(std::min(S.Constant, 0x1p62))));
  }
  void addTerm(Sum &To, Value *Term, const Twine &Text) {
    ++Terms;
    To.Variable = add(To.Variable, Term);
    if (To.Terms.size() < LongestFormula)
      To.Terms += ((To.Terms.empty() ? "" : " + ") + Text).str();
  }
  /// Count may be null for one that is not known.
  void addProduct(Sum &To, Value *Count, const Sum &Each) {
    auto *Fixed = dyn_cast_or_null<ConstantInt>(Count);
    Bounded &= Count != nullptr;
    if (Fixed && !Each.Variable) {
      To.Constant += double(Fixed->getZExtValue()) * Each.Constant;
      return;
    }
    Value *Product = B.CreateBinaryIntrinsic(
        Intrinsic::umul_with_overflow, Count ? Count : B.getInt64(GuessedTrips),
        total(Each));
    std::string Times = Fixed   ? std::to_string(Fixed->getZExtValue())
                        : Count ? "n"
                                : "?";
    addTerm(
        To,
        B.CreateSelect(B.CreateExtractValue(Product, 1), B.getInt64(UINT64_MAX),
                       B.CreateExtractValue(Product, 0)),
        Times + (Each.Variable ? "*(" + Each.text() + ")" : "*" + Each.text()));
  }
};

class FunctionEstimate {
public:
  FunctionEstimate(Function &F, ArrayRef<Value *> Arguments, Builder &Shared)
      : F(F), Shared(Shared), B(Shared.B),
        Values(F, Arguments, Shared.Active.empty(), B, Shared.FAM),
        DT(Shared.FAM.getResult<DominatorTreeAnalysis>(F)),
        LI(Shared.FAM.getResult<LoopAnalysis>(F)),
        SE(Shared.FAM.getResult<ScalarEvolutionAnalysis>(F)) {}

  Sum run() {
    Shared.Active.insert(&F);
    SmallPtrSet<const BasicBlock *, 8> Doomed;
    findDoomedBlocks(F, Doomed);
    ReversePostOrderTraversal<Function *> Order(&F);
    Shared.Bounded &= !containsIrreducibleCFG<BasicBlock *>(Order, LI);
    for (BasicBlock *BB : Order) {
      Weights[BB] = weigh(BB);
      if (!Doomed.contains(BB) && !BB->isEHPad())
        Blocks[LI.getLoopFor(BB)].push_back(BB);
    }
    Sum Work = oneTurn(nullptr);
    Shared.Active.erase(&F);
    return Work;
  }

private:
  /// How often a block runs in one turn of its loop, if arms weigh the same.
  double weigh(BasicBlock *BB) const {
    const Loop *L = LI.getLoopFor(BB);
    if (BB->isEntryBlock() || LI.isLoopHeader(BB))
      return 1;
    BasicBlock *Above = DT.getNode(BB)->getIDom()->getBlock();
    bool AfterLoop = false;
    for (; LI.getLoopFor(Above) != L && !Above->isEntryBlock();
         AfterLoop = true)
      Above = DT.getNode(Above)->getIDom()->getBlock();
    bool Always =
        AfterLoop || isa<InvokeInst>(Above->getTerminator()) ||
        (L && L->getLoopLatch() && DT.dominates(BB, L->getLoopLatch())) ||
        Shared.FAM.getResult<PostDominatorTreeAnalysis>(F).dominates(BB, Above);
    return Weights.lookup(Above) / (Always ? 1 : succ_size(Above));
  }

  /// Loops and calls count in full under a branch that is not known on entry:
  /// too high an estimate is the cheaper mistake.
  Sum oneTurn(const Loop *L) {
    Sum Work;
    adapt_operation_counts Counts{};
    for (BasicBlock *BB : Blocks.lookup(L))
      for (Instruction &I : *BB) {
        ++Shared.Instructions;
        if (std::optional<adapt_operation> Op = operationOf(I))
          Counts.count[*Op] += Weights[BB];
        if (auto *Call = dyn_cast<CallBase>(&I))
          addCall(Work, *Call);
      }
    Work.Constant += double(adapt_iteration_work(&Counts, &Shared.Costs));
    for (const Loop *Inner : L ? L->getSubLoops() : LI.getTopLevelLoops()) {
      Value *Trips = count(Values.turnsOf(*Inner), 1, Inner->getHeader());
      Shared.Nested |= Shared.Depth++ > 0;
      Sum Turn = oneTurn(Inner);
      --Shared.Depth;
      if (!Turn.Variable &&
          (!Shared.Depth || !isa_and_nonnull<Constant>(Trips)))
        Shared.IterationWork += Turn.Constant;
      Shared.addProduct(Work, Trips, Turn);
    }
    return Work;
  }

  void addCall(Sum &Work, CallBase &Call) {
    if (auto *Fill = dyn_cast<MemIntrinsic>(&Call)) {
      Value *Bytes = count(SE.getSCEV(Fill->getLength()), 0, Call.getParent());
      Shared.addProduct(
          Work, Bytes ? B.CreateUDiv(Bytes, B.getInt64(BytesPerWork)) : nullptr,
          {1, nullptr, ""});
      return;
    }
    Function *Callee = visibleCallee(Call);
    Role R = roleOf(Call);
    // A recursive region leads back to the function that is being written.
    if (Callee && !Shared.Active.contains(Callee) &&
        Callee != B.GetInsertBlock()->getParent() &&
        Shared.Instructions < MostInstructions) {
      SmallVector<Value *> Arguments;
      for (Value *Argument : Call.args())
        Arguments.push_back(Values.likely(Argument));
      Sum Called = FunctionEstimate(*Callee, Arguments, Shared).run();
      Work.Constant += Called.Constant;
      if (Called.Variable)
        Shared.addTerm(Work, Called.Variable, Called.Terms);
    } else if (is_contained(
                   {Role::Scan, Role::Sort, Role::NewTask, Role::Typed}, R) ||
               (R == Role::Unknown && !isa<IntrinsicInst>(Call) &&
                !Call.isInlineAsm())) {
      Shared.addProduct(Work, nullptr,
                        {double(GuessedCallWork) / GuessedTrips, nullptr, ""});
    }
  }

  /// Expression + Offset where the block runs, and 0 where it is known not to.
  Value *count(const SCEV *Expression, uint64_t Offset, BasicBlock *BB) {
    if (const auto *Fixed = dyn_cast<SCEVConstant>(Expression);
        Fixed && Fixed->getAPInt().ult(GuessedTrips))
      return B.getInt64(Fixed->getAPInt().getZExtValue() + Offset);
    if (Shared.Terms > MostTerms)
      return nullptr;
    Value *First = Values.likely(Expression, /*AtEnd=*/false);
    if (!First)
      return nullptr;
    auto Widen = [&](Value *V) {
      return B.CreateAdd(B.CreateZExtOrTrunc(V, B.getInt64Ty()),
                         B.getInt64(Offset));
    };
    Value *Count = Widen(First);
    // A triangular loop: the mean of its two ends, where one may have wrapped.
    if (SE.containsAddRecurrence(Expression)) {
      Value *Last = Values.likely(Expression, /*AtEnd=*/true);
      if (!Last)
        return nullptr;
      auto Clamp = [&](Value *V) {
        return B.CreateSelect(B.CreateICmpULT(V, B.getInt64(INT32_MAX)), V,
                              B.getInt64(0));
      };
      Count = B.CreateLShr(
          B.CreateAdd(B.CreateAdd(Clamp(Count), Clamp(Widen(Last))),
                      B.getInt64(1)),
          1);
    }
    return guard(Count, BB);
  }

  Value *guard(Value *Count, BasicBlock *BB) {
    const Loop *Around = LI.getLoopFor(BB);
    if (LI.isLoopHeader(BB) && Around)
      Around = Around->getParentLoop();
    for (DomTreeNode *Node = DT.getNode(BB)->getIDom();
         Node && (!Around || Around->contains(Node->getBlock()));
         Node = Node->getIDom()) {
      auto *Branch = dyn_cast<BranchInst>(Node->getBlock()->getTerminator());
      if (!Branch || !Branch->isConditional())
        continue;
      for (unsigned Arm : {0U, 1U})
        if (DT.dominates({Node->getBlock(), Branch->getSuccessor(Arm)}, BB))
          if (Value *Condition = Values.likely(Branch->getCondition()))
            Count = Arm ? B.CreateSelect(Condition, B.getInt64(0), Count)
                        : B.CreateSelect(Condition, Count, B.getInt64(0));
    }
    return Count;
  }

  Function &F;
  Builder &Shared;
  IRBuilderBase &B;
  EntryValues Values;
  DominatorTree &DT;
  LoopInfo &LI;
  ScalarEvolution &SE;
  DenseMap<const BasicBlock *, double> Weights;
  DenseMap<const Loop *, SmallVector<BasicBlock *>> Blocks;
};

} // namespace

WorkEstimate emitWorkEstimate(Function &Clone, ArrayRef<Value *> Arguments,
                              const adapt_operation_costs &Costs,
                              IRBuilderBase &B, FunctionAnalysisManager &FAM) {
  Builder Shared{B, FAM, Costs, {}};
  Sum Work = FunctionEstimate(Clone, Arguments, Shared).run();
  std::string Formula = Work.text();
  if (Formula.size() > LongestFormula)
    Formula =
        Formula.substr(0, Formula.rfind(" + ", LongestFormula)) + " + ...";
  return {Shared.total(Work), Formula, Shared.Bounded, Shared.Nested,
          uint32_t(std::min<double>(Shared.IterationWork, UINT32_MAX))};
}

} // namespace adapt
