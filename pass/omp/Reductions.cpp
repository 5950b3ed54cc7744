#include "pass/omp/Reductions.h"

#include "pass/Versions.h"
#include "pass/omp/PrivateMemory.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace adapt {
namespace {

enum class Operation : uint8_t {
  Add,
  Mul,
  Xor,
  // These are idempotent: repeating a term changes nothing.
  And,
  Or,
  SMin,
  SMax,
  UMin,
  UMax,
  FMin,
  FMax,
};

/// One application of an operator.
struct Step {
  Operation Op;
  Value *Left, *Right;
  /// Whether the partial result may be on the right too.
  bool Commutes = true;
  Instruction *Compare = nullptr;
};

/// Orients a floating-point select so that it yields Left if either is NaN.
std::optional<Step> matchFloatSelect(Value *V) {
  ComparePredicate Pred;
  Value *A = nullptr, *B = nullptr, *True = nullptr, *False = nullptr;
  if (!match(V, m_Select(m_FCmp(Pred, m_Value(A), m_Value(B)), m_Value(True),
                         m_Value(False))))
    return std::nullopt;
  CmpInst::Predicate P = Pred;
  if (CmpInst::isUnordered(P)) {
    P = CmpInst::getInversePredicate(P);
    std::swap(True, False);
  }
  if (True == B) {
    P = CmpInst::getSwappedPredicate(P);
    std::swap(A, B);
  }
  bool Greater = P == CmpInst::FCMP_OGT || P == CmpInst::FCMP_OGE;
  if (True != A || False != B ||
      !(Greater || P == CmpInst::FCMP_OLT || P == CmpInst::FCMP_OLE))
    return std::nullopt;
  return Step{Greater ? Operation::FMax : Operation::FMin, False, True, false,
              cast<Instruction>(cast<SelectInst>(V)->getCondition())};
}

std::optional<Step> matchStep(Value *V) {
  Value *A = nullptr, *B = nullptr;
  auto L = m_Value(A);
  auto R = m_Value(B);
  if (match(V, m_Sub(L, R)))
    return Step{Operation::Add, A, B, false};
  for (auto [Op, Matches] : std::initializer_list<std::pair<Operation, bool>>{
           {Operation::Add, match(V, m_Add(L, R))},
           {Operation::Mul, match(V, m_Mul(L, R))},
           {Operation::Xor, match(V, m_Xor(L, R))},
           {Operation::And,
            match(V, m_CombineOr(m_And(L, R), m_LogicalAnd(L, R)))},
           {Operation::Or,
            match(V, m_CombineOr(m_Or(L, R), m_LogicalOr(L, R)))},
           {Operation::SMin, match(V, m_Intrinsic<Intrinsic::smin>(L, R))},
           {Operation::SMax, match(V, m_Intrinsic<Intrinsic::smax>(L, R))},
           {Operation::UMin, match(V, m_Intrinsic<Intrinsic::umin>(L, R))},
           {Operation::UMax, match(V, m_Intrinsic<Intrinsic::umax>(L, R))},
           {Operation::FMin, match(V, m_Intrinsic<Intrinsic::minnum>(L, R))},
           {Operation::FMax, match(V, m_Intrinsic<Intrinsic::maxnum>(L, R))}})
    if (Matches)
      return Step{Op, A, B};
  return matchFloatSelect(V);
}

/// The operand of a conversion between a truth value and an integer.
Value *truthOperand(Value *V) {
  Value *X = nullptr;
  if (match(V, m_ZExt(m_Value(X))) && X->getType()->isIntegerTy(1))
    return X;
  if (match(V, m_SpecificICmp(ICmpInst::ICMP_NE, m_Value(X), m_Zero())) ||
      (V->getType()->isIntegerTy(1) && match(V, m_NUWTrunc(m_Value(X)))))
    return X;
  return nullptr;
}

/// Walks back from a combiner's operand over everything that holds a partial
/// result.
class Chain {
public:
  Chain(const Zones &Z, const SmallPtrSetImpl<const Value *> &Stateful)
      : Z(Z), Stateful(Stateful) {}

  bool prove(StoreInst &Merge) {
    Members.insert(&Merge);
    Value *Merged = unwrap(Merge.getValueOperand());
    std::optional<Step> S = matchStep(Merged);
    if (!S || !Merge.isSimple())
      return false;
    Op = S->Op;
    Members.insert({Merged, S->Compare});
    Value *Original = unwrap(S->Left), *Part = unwrap(S->Right);
    auto IsOriginal = m_Load(m_Specific(Merge.getPointerOperand()));
    if (!match(Original, IsOriginal) && (S->Commutes || S->Compare))
      std::swap(Original, Part);
    if (!match(Original, IsOriginal) ||
        (Logical && Op != Operation::And && Op != Operation::Or))
      return false;
    Members.insert(Original);
    Members.erase(nullptr);
    return partial(Part, Merge.getParent(), nullptr) && assignmentsAgree() &&
           isClosed();
  }

  SmallPtrSet<Value *, 16> Members;

private:
  Value *unwrap(Value *V) {
    for (Value *Inner; (Inner = truthOperand(V)); V = Inner) {
      Logical = true;
      Members.insert(V);
    }
    return V;
  }

  bool idempotent() const { return Op >= Operation::And; }

  bool isIdentity(Value *V) const {
    switch (Op) {
    case Operation::Mul:
      return match(V, m_One());
    case Operation::And:
      return Logical ? match(V, m_One()) : match(V, m_AllOnes());
    case Operation::SMax:
      return match(V, m_SignMask());
    case Operation::Add:
    case Operation::Xor:
    case Operation::Or:
    case Operation::UMax:
      return match(V, m_Zero());
    default:
      return false;
    }
  }

  bool absorbs(Value *V) const {
    if (Op == Operation::And)
      return match(V, m_Zero());
    return Op == Operation::Or && Logical && match(V, m_One());
  }

  /// A value that owes nothing to the previous partial result.
  bool leaf(Value *V, const BasicBlock *Where) {
    if (Z.isShared(Where)) {
      HasSteps |= absorbs(V);
      if (!absorbs(V))
        Assigned.insert(V);
      return Z.of(Where)->Kind == Zone::Loop || absorbs(V);
    }
    StartsAtIdentity &= isIdentity(V);
    if (V->getType()->isFloatingPointTy())
      return match(V, m_NonNaN()) && !match(V, m_NegZeroFP());
    return isIdentity(V) || (idempotent() && !Logical);
  }

  /// `found = 1` is as good as `found |= 1` if nothing else sets it.
  bool assignmentsAgree() const {
    return Assigned.empty() ||
           (Assigned.size() == 1 && isa<ConstantInt>(*Assigned.begin()) &&
            idempotent() && StartsAtIdentity && !HasSteps);
  }

  /// An iteration must build on the latest partial result, not on an older
  /// copy.
  bool continuesFrom(const Instruction &I, const BasicBlock *Where) const {
    return !Z.isShared(Where) ||
           (Z.of(Where)->Kind == Zone::Loop && Z.of(&I) == Z.of(Where));
  }

  bool isOnlyCarried(const Instruction &Phi) const {
    return none_of(Phi.getParent()->phis(), [&](const PHINode &Other) {
      return &Other != &Phi && Members.contains(&Other);
    });
  }

  /// Address is the array element that V is stored to, if any.
  bool partial(Value *V, const BasicBlock *Where, Value *Address) {
    auto *I = dyn_cast<Instruction>(V);
    auto *Load = dyn_cast<LoadInst>(V);
    bool Element = Load && pointsToPrivate(Load->getPointerOperand());
    if (!I || !(Stateful.contains(I) || Element || isa<PHINode>(I)))
      return leaf(V, Where);
    if (!continuesFrom(*I, Where) ||
        (Z.isCarried(I) && (Address || !isOnlyCarried(*I))))
      return false;
    if (Load)
      return Element && element(*Load, Address);
    if (!Members.insert(I).second)
      return true;
    Where = I->getParent();
    if (Value *Inner = truthOperand(I); Inner && Logical)
      return partial(Inner, Where, Address);
    if (auto *Phi = dyn_cast<PHINode>(I))
      return shortCircuit(*Phi, Address) ||
             all_of(Phi->incoming_values(), [&](Use &U) {
               return partial(U, Phi->getIncomingBlock(U), Address);
             });
    if (std::optional<Step> S = matchStep(I); S && S->Op == Op)
      return step(*S, *I, Address);
    auto *Select = dyn_cast<SelectInst>(I);
    return Select && partial(Select->getTrueValue(), Where, Address) &&
           partial(Select->getFalseValue(), Where, Address);
  }

  bool step(Step S, Instruction &I, Value *Address) {
    HasSteps = true;
    if (S.Commutes && !Stateful.contains(S.Left))
      std::swap(S.Left, S.Right);
    if (Stateful.contains(S.Right) ||
        !(idempotent() || Z.isShared(I.getParent())))
      return false;
    // Which of two equal zeros wins depends on the order.
    if (I.getType()->isFloatingPointTy() &&
        !computeKnownFPClass(S.Right, I.getDataLayout(), fcNegZero)
             .isKnownNever(fcNegZero))
      return false;
    if (S.Compare)
      Members.insert(S.Compare);
    return partial(S.Left, I.getParent(), Address);
  }

  /// `all = all && term`, where the term has no side effects.
  bool shortCircuit(PHINode &Phi, Value *Address) {
    BasicBlock *Join = Phi.getParent();
    BasicBlock *Test = Z.DT.getNode(Join)->getIDom()->getBlock();
    auto *Branch = dyn_cast<BranchInst>(Test->getTerminator());
    if (!Logical || !Branch || !Branch->isConditional() ||
        !Stateful.contains(Branch->getCondition()) ||
        !hasSingleElement(Join->phis()))
      return false;
    Value *Tested = Branch->getCondition();
    bool Negated =
        match(Branch->getCondition(),
              m_SpecificICmp(ICmpInst::ICMP_EQ, m_Value(Tested), m_Zero()));
    if (!Negated)
      Tested = Branch->getCondition();
    unsigned Skip = (Op == Operation::And) != Negated;
    BasicBlock *Term = Branch->getSuccessor(!Skip);
    if (Branch->getSuccessor(Skip) != Join || !Term->getSinglePredecessor() ||
        !absorbs(Phi.getIncomingValueForBlock(Test)) ||
        any_of(Phi.incoming_values(), [&](Value *V) {
          return Stateful.contains(V) ||
                 (!V->getType()->isIntegerTy(1) && !isa<Constant>(V) &&
                  !isa<ZExtInst>(V));
        }))
      return false;
    for (DomTreeNode *Node : depth_first(Z.DT.getNode(Term)))
      if (any_of(*Node->getBlock(),
                 [](auto &I) { return I.mayHaveSideEffects(); }) ||
          any_of(successors(Node->getBlock()), [&](BasicBlock *Next) {
            return Next != Join && !Z.DT.dominates(Term, Next);
          }))
        return false;
    HasSteps = true;
    Members.insert(Branch);
    if (Negated)
      Members.insert(Branch->getCondition());
    return partial(Tested, Test, Address);
  }

  bool element(LoadInst &Load, Value *Address) {
    Members.insert(&Load);
    Value *Object = getUnderlyingObject(Load.getPointerOperand(), 0);
    if (Array)
      return Load.getPointerOperand() == Address;
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Object, Objects, nullptr, 0);
    if (Objects.size() != 1 || Z.isShared(Load.getParent()))
      return false;
    Array = const_cast<Value *>(Objects.front());
    Accesses Uses(*Array);
    return !Uses.Escape && all_of(Uses.Writes, [&](Instruction *I) {
      return write(*I, Load.getType());
    }) && all_of(Uses.Reads, [&](Instruction *I) {
      return Members.contains(I);
    });
  }

  bool write(Instruction &I, Type *Element) {
    Members.insert(&I);
    if (auto *Fill = dyn_cast<MemSetInst>(&I))
      return match(Fill->getValue(), m_Zero()) &&
             leaf(Constant::getNullValue(Element), I.getParent());
    auto *Store = dyn_cast<StoreInst>(&I);
    return Store && Store->getAccessType() == Element &&
           !Stateful.contains(Store->getPointerOperand()) &&
           partial(Store->getValueOperand(), I.getParent(),
                   Store->getPointerOperand());
  }

  /// Nothing else may look at a partial result.
  bool isClosed() {
    for (Value *Member : Members) {
      auto *Select = dyn_cast<SelectInst>(Member);
      if (Select && !matchStep(Select) &&
          Stateful.contains(Select->getCondition()))
        return false;
      if (any_of(Member->users(),
                 [&](User *U) { return !Members.contains(U); }))
        return false;
    }
    if (Array)
      Members.insert(Array);
    return true;
  }

  const Zones &Z;
  const SmallPtrSetImpl<const Value *> &Stateful;
  Operation Op = Operation::Add;
  Value *Array = nullptr;
  SmallPtrSet<Value *, 2> Assigned;
  bool Logical = false, HasSteps = false, StartsAtIdentity = true;
};

} // namespace

Reductions::Reductions(Function &F, const Zones &Z) : Z(Z) {
  SmallVector<const Value *> Work;
  SmallPtrSet<const Value *, 4> Arrays;
  auto ObjectsOf = [](const LoadInst &Load) {
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Load.getPointerOperand(), Objects, nullptr, 0);
    return Objects;
  };
  for (Instruction &I : instructions(F))
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Z.of(Load) && Z.of(Load)->Kind == Zone::Combine &&
        pointsToPrivate(Load->getPointerOperand()))
      set_union(Arrays, ObjectsOf(*Load));
  for (Instruction &I : instructions(F)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (Z.isCarried(&I) ||
        (Load && !Arrays.empty() && any_of(ObjectsOf(*Load), [&](auto *Object) {
           return Arrays.contains(Object);
         })))
      Work.push_back(&I);
  }
  while (!Work.empty())
    if (const Value *V = Work.pop_back_val(); Stateful.insert(V).second)
      append_range(Work, V->users());
}

bool Reductions::prove(StoreInst &Merge) {
  Chain Proof(Z, Stateful);
  if (!Proof.prove(Merge))
    return false;
  set_union(Owned, Proof.Members);
  return true;
}

} // namespace adapt
