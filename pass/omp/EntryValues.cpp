#include "pass/omp/EntryValues.h"

#include "pass/omp/KnownCalls.h"
#include "pass/omp/Lowering.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned DeepestExpression = 64;
constexpr unsigned MostEarlierInstructions = 20000;

/// What may run before the first time that the load does.
struct History {
  bool MayChange = false; // the location
  bool Changes = false;   // by name, or through a call
  bool MayStop = false;

  History(LoadInst &Load, const DominatorTree &DT, AAResults &AA) {
    MemoryLocation Location = MemoryLocation::get(&Load);
    const Value *Object = getUnderlyingObject(Location.Ptr);
    SmallVector<BasicBlock *> Work{Load.getParent()};
    SmallPtrSet<BasicBlock *, 16> Seen{Load.getParent()};
    unsigned Visited = 0;
    while (!Work.empty() && !Changes) {
      BasicBlock *BB = Work.pop_back_val();
      for (Instruction &I : *BB) {
        if (&I == &Load)
          break;
        MayStop |=
            isa<CallBase>(I) && !isGuaranteedToTransferExecutionToSuccessor(&I);
        if (!I.mayWriteToMemory() || isa<FenceInst>(I) ||
            !isModSet(AA.getModRefInfo(&I, Location)))
          continue;
        MayChange = true;
        const Value *Written = getLoadStorePointerOperand(&I);
        Changes |=
            Written
                ? isIdentifiedObject(Object) &&
                      getUnderlyingObject(Written) == Object
                : !isa<IntrinsicInst, AtomicRMWInst, AtomicCmpXchgInst>(I) &&
                      visibleCallee(cast<CallBase>(I));
      }
      // A loop around the load counts whole unless its first turn gets there.
      for (BasicBlock *Pred : predecessors(BB))
        if (!(DT.dominates(BB, Pred) && DT.dominates(Load.getParent(), Pred)) &&
            Seen.insert(Pred).second)
          Work.push_back(Pred);
      Visited += BB->size();
      if (Visited > MostEarlierInstructions)
        MayChange = Changes = true;
    }
  }
};

} // namespace

EntryValues::EntryValues(Function &F, ArrayRef<Value *> Arguments,
                         bool Outermost, IRBuilderBase &B,
                         FunctionAnalysisManager &FAM)
    : Arguments(Arguments), Outermost(Outermost), B(B), F(F), FAM(FAM),
      DT(FAM.getResult<DominatorTreeAnalysis>(F)),
      LI(FAM.getResult<LoopAnalysis>(F)),
      SE(FAM.getResult<ScalarEvolutionAnalysis>(F)) {}

Value *EntryValues::value(Value *V, bool Certain) {
  if (auto *C = dyn_cast<Constant>(V))
    return isa<UndefValue>(C) || C->isThreadDependent() ? nullptr : C;
  if (auto *Param = dyn_cast<Argument>(V))
    return Param->getArgNo() < Arguments.size() ? Arguments[Param->getArgNo()]
                                                : nullptr;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth > DeepestExpression)
    return nullptr;
  if (auto [Found, New] = Known.try_emplace({V, Certain}); !New)
    return Found->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  Value *Result = compute(*I, Certain);
  return Known[{V, Certain}] = Result;
}

Value *EntryValues::compute(Instruction &I, bool Certain) {
  if (Value *Hidden = hiddenValue(&I))
    return value(Hidden, Certain);
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return load(*Load, Certain);
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return merge(*Phi, Certain);
  // No floating point: the program may trap on its exceptions.
  if (!I.getType()->isIntOrPtrTy() ||
      !isa<BinaryOperator, CastInst, ICmpInst, SelectInst, GetElementPtrInst,
           FreezeInst, MinMaxIntrinsic>(I))
    return nullptr;
  SmallVector<Value *> Operands;
  for (Value *Operand : I.operand_values())
    if (!Operands.emplace_back(value(Operand, Certain)))
      return nullptr;
  if (I.isIntDivRem()) {
    // Under a guard that fails, any divisor will do.
    Value *Divisor = Operands[1];
    Operands[1] =
        B.CreateBinaryIntrinsic(Intrinsic::smax, B.CreateFreeze(Divisor),
                                ConstantInt::get(I.getType(), 1));
    if (Certain && Operands[1] != Divisor && !isa<ConstantInt>(Divisor))
      return nullptr;
    if (isSafeToSpeculativelyExecute(&I))
      Operands[1] = Divisor;
  }
  Instruction *Copy = I.clone();
  for (auto [Index, Operand] : enumerate(Operands))
    Copy->setOperand(Index, Operand);
  Copy->dropPoisonGeneratingAnnotations();
  Copy->dropUBImplyingAttrsAndUnknownMetadata();
  Copy->setDebugLoc({});
  B.Insert(Copy);
  return I.isShift() ? B.CreateFreeze(Copy) : Copy;
}

Value *EntryValues::load(LoadInst &Load, bool Certain) {
  Type *Ty = Load.getType();
  if (!Load.isSimple() || !Ty->isIntOrPtrTy() || Ty->getScalarSizeInBits() > 64)
    return nullptr;
  Value *Address = value(Load.getPointerOperand(), /*Certain=*/true);
  if (!Address)
    Address = Certain ? nullptr : likely(Load.getPointerOperand());
  if (!Address)
    return nullptr;
  History Before(Load, DT, FAM.getResult<AAManager>(F));
  bool Unchanged = Outermost && !Before.MayChange;
  auto Emit = [&](Value *From) {
    return B.CreateFreeze(B.CreateAlignedLoad(Ty, From, Load.getAlign()));
  };
  bool Usable = Unchanged || (!Certain && !Before.Changes);
  if (Usable && isDereferenceablePointer(Address, Ty, F.getDataLayout()))
    return Emit(Address);
  if (Usable && Outermost && !Before.MayStop &&
      value(Load.getPointerOperand(), true))
    if (Value *Runs = reached(Load.getParent())) {
      auto *Spare =
          F.getParent()->getOrInsertGlobal("adapt.zero", B.getInt64Ty(), [&] {
            return new GlobalVariable(*F.getParent(), B.getInt64Ty(), true,
                                      GlobalValue::PrivateLinkage,
                                      B.getInt64(0), "adapt.zero");
          });
      Value *From = B.CreateSelect(Runs, Address, Spare);
      return B.CreateFreeze(
          B.CreateAlignedLoad(Ty, From, std::min(Load.getAlign(), Align(4))));
    }
  if (Certain || Before.Changes)
    return nullptr;
  // A bound that is read again after stores that might alias it.
  for (User *U : Load.getPointerOperand()->users())
    if (auto *Earlier = dyn_cast<LoadInst>(U);
        Earlier && Earlier != &Load && Earlier->getType() == Ty &&
        Earlier->getFunction() == &F && DT.dominates(Earlier, &Load))
      if (Value *First = likely(Earlier))
        return First;
  return nullptr;
}

Value *EntryValues::merge(PHINode &Phi, bool Certain) {
  if (LI.isLoopHeader(Phi.getParent()) || !Phi.getType()->isIntOrPtrTy())
    return nullptr;
  Value *Result = nullptr;
  for (auto [From, Incoming] : zip(Phi.blocks(), Phi.incoming_values())) {
    Value *Choice = value(Incoming, Certain);
    if (!Choice)
      return nullptr;
    Value *Edge = Result ? taken(From, Phi.getParent()) : B.getTrue();
    // Failing that, the arms usually reload one variable.
    if (!Edge &&
        (Certain || !all_of(Phi.incoming_values(), IsaPred<LoadInst, PHINode>)))
      return nullptr;
    if (Edge)
      Result = Result ? B.CreateSelect(Edge, Choice, Result) : Choice;
  }
  return Result;
}

/// Whether the block runs when the loops around it make their first turn.
Value *EntryValues::reached(BasicBlock *BB) {
  if (BB->isEntryBlock())
    return B.getTrue();
  if (Depth > DeepestExpression || !DT.isReachableFromEntry(BB))
    return nullptr;
  if (auto [Found, New] = Known.try_emplace({BB, 0}); !New)
    return Found->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  BasicBlock *Above = DT.getNode(BB)->getIDom()->getBlock();
  const Loop *Around = LI.getLoopFor(BB);
  // The exit of a loop follows from its entry.
  for (const Loop *L = LI.getLoopFor(Above); L && !L->contains(BB);
       L = LI.getLoopFor(Above))
    Above = DT.getNode(L->getHeader())->getIDom()->getBlock();
  Value *Result = B.getFalse();
  if (FAM.getResult<PostDominatorTreeAnalysis>(F).dominates(BB, Above) &&
      (!Around || Around->getHeader() == BB ||
       (Around->getLoopLatch() && DT.dominates(BB, Around->getLoopLatch())))) {
    Result = reached(Above);
  } else {
    for (BasicBlock *Pred : predecessors(BB)) {
      if (DT.dominates(BB, Pred) || !Result)
        continue;
      Value *Edge = taken(Pred, BB);
      Result = Edge ? B.CreateLogicalOr(Result, Edge) : nullptr;
    }
  }
  return Known[{BB, 0}] = Result;
}

Value *EntryValues::taken(BasicBlock *From, BasicBlock *To) {
  auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
  Value *Runs = Branch ? reached(From) : nullptr;
  if (!Runs || From->getUniqueSuccessor())
    return Runs;
  Value *Condition = value(Branch->getCondition(), /*Certain=*/true);
  if (!Condition)
    return nullptr;
  return B.CreateLogicalAnd(
      Runs, Branch->getSuccessor(0) == To ? Condition : B.CreateNot(Condition));
}

const SCEV *EntryValues::turnsOf(const Loop &L) {
  // Without a symbolic count, this is only the range of the counter's type.
  constexpr uint64_t Implausible = 1 << 24;
  const SCEV *Turns = SE.getSymbolicMaxBackedgeTakenCount(&L);
  const auto *Fixed = dyn_cast<SCEVConstant>(Turns);
  if (!isa<SCEVCouldNotCompute>(Turns) &&
      !(Fixed && Fixed->getAPInt().ugt(Implausible) &&
        Turns != SE.getBackedgeTakenCount(&L)))
    return Turns;
  // One that is compared in a narrower type, and is taken not to wrap.
  SmallVector<const SCEVPredicate *, 4> Assumed;
  Turns = SE.getPredicatedBackedgeTakenCount(&L, Assumed);
  if (!isa<SCEVCouldNotCompute>(Turns))
    return Turns;
  // A counter that rises to a bound which the optimiser could not hoist.
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *BB : Exiting) {
    auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
    auto *Compare =
        Branch ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
    if (!Compare || Compare->isEquality() ||
        !Compare->getOperand(0)->getType()->isIntegerTy())
      continue;
    for (unsigned Side : {0U, 1U}) {
      const auto *Counter =
          dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Compare->getOperand(Side)));
      Value *Bound = Compare->getOperand(!Side);
      if (!Counter || Counter->getLoop() != &L ||
          !SE.isKnownPositive(Counter->getStepRecurrence(SE)) || !likely(Bound))
        continue;
      const SCEV *Start = Counter->getStart();
      return SE.getUDivExpr(
          SE.getMinusSCEV(SE.getSMaxExpr(SE.getSCEV(Bound), Start), Start),
          Counter->getStepRecurrence(SE));
    }
  }
  return SE.getCouldNotCompute();
}

Value *EntryValues::likely(const SCEV *S, bool AtEnd) {
  if (isa<SCEVCouldNotCompute, SCEVVScale>(S) || Depth > DeepestExpression)
    return nullptr;
  if (const auto *C = dyn_cast<SCEVConstant>(S))
    return C->getValue();
  if (auto [Found, New] = Known.try_emplace({S, AtEnd}); !New)
    return Found->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  Value *Result = combine(S, AtEnd);
  return Known[{S, AtEnd}] = Result;
}

Value *EntryValues::nonZero(Value *Divisor) {
  return isa<ConstantInt>(Divisor) && !cast<ConstantInt>(Divisor)->isZero()
             ? Divisor
             : B.CreateBinaryIntrinsic(Intrinsic::umax, B.CreateFreeze(Divisor),
                                       ConstantInt::get(Divisor->getType(), 1));
}

/// Pointers become integers.
Value *EntryValues::combine(const SCEV *S, bool AtEnd) {
  Type *Ty = SE.getEffectiveSCEVType(S->getType());
  if (const auto *Leaf = dyn_cast<SCEVUnknown>(S)) {
    Value *V = likely(Leaf->getValue());
    return V ? B.CreateBitOrPointerCast(V, Ty) : nullptr;
  }
  SmallVector<Value *> Operands;
  for (const SCEV *Operand : S->operands())
    if (!Operands.emplace_back(likely(Operand, AtEnd)))
      return nullptr;
  Value *Result = Operands.front();
  if (isa<SCEVCastExpr>(S))
    return B.CreateIntCast(Result, Ty, isa<SCEVSignExtendExpr>(S));
  if (const auto *Counter = dyn_cast<SCEVAddRecExpr>(S)) {
    if (!AtEnd)
      return Result;
    Value *Turns = Counter->isAffine()
                       ? likely(turnsOf(*Counter->getLoop()), AtEnd)
                       : nullptr;
    return Turns ? B.CreateAdd(
                       Result,
                       B.CreateMul(Operands[1], B.CreateZExtOrTrunc(Turns, Ty)))
                 : nullptr;
  }
  for (Value *Next : drop_begin(Operands))
    switch (S->getSCEVType()) {
    case scAddExpr:
      Result = B.CreateAdd(Result, Next);
      break;
    case scMulExpr:
      Result = B.CreateMul(Result, Next);
      break;
    case scUDivExpr:
      Result = B.CreateUDiv(Result, nonZero(Next));
      break;
    case scSMaxExpr:
      Result = B.CreateBinaryIntrinsic(Intrinsic::smax, Result, Next);
      break;
    case scSMinExpr:
      Result = B.CreateBinaryIntrinsic(Intrinsic::smin, Result, Next);
      break;
    case scUMaxExpr:
      Result = B.CreateBinaryIntrinsic(Intrinsic::umax, Result, Next);
      break;
    default:
      Result = B.CreateBinaryIntrinsic(Intrinsic::umin, Result, Next);
    }
  return Result;
}

} // namespace adapt
