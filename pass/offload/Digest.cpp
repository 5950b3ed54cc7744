#include "pass/offload/Digest.h"

#include "pass/Arithmetic.h"
#include "pass/offload/Launch.h"
#include "pass/offload/Scaffolding.h"
#include "pass/omp/KnownCalls.h"

#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace adapt {
namespace {

/// Whether the function does nothing but call one with Stem in its name.
bool forwardsTo(const Function &F, StringRef Stem) {
  unsigned Calls = 0;
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I))
      Calls += Call->getCalledOperand()->getName().contains(Stem) ? 1 : 2;
    else if (!isa<AllocaInst, AddrSpaceCastInst, LoadInst, StoreInst,
                  ReturnInst>(I))
      return false;
  return Calls == 1;
}

/// A GPU's math functions are variants of the standard ones, which call its
/// library. The program may give such a name to other code.
StringRef mathName(const Function &F) {
  StringRef Name = F.getName().split("$ompvariant").first;
  if (Name.consume_front("llvm."))
    return F.getReturnType()->isFPOrFPVectorTy() ? Name.split('.').first : "";
  return isMathFunction(Name) &&
                 (F.isDeclarationForLinker() || forwardsTo(F, Name.rtrim('f')))
             ? Name
             : "";
}

/// IEEE 754 fixes these. A GPU's square root of a float is approximate.
bool isExact(StringRef Math, const Type &Result) {
  if (Result.isFloatTy() && Math != "fabs" && Math != "copysign")
    Math.consume_back("f");
  return (Math == "sqrt" && Result.isDoubleTy()) ||
         is_contained({"fabs", "copysign", "floor", "ceil", "trunc", "round",
                       "rint", "fma", "fmuladd", "abs", "labs", "llabs"},
                      Math);
}

bool isFloating(const Instruction &I) {
  return isa<BinaryOperator, UnaryOperator, FCmpInst>(I) &&
         I.getOperand(0)->getType()->isFPOrFPVectorTy();
}

unsigned traitsOf(const Instruction &I, Arithmetic &Floats) {
  unsigned Traits = 0;
  if (Floats.effectsOf(I) &
      (ADAPT_BIT(ADAPT_RELAXED_FLOAT) | ADAPT_BIT(ADAPT_STRICT_FLOAT)))
    Traits |= Digest::Relaxed;
  Type *Result = I.getType()->getScalarType();
  if (isFloating(I) &&
      I.getFunction()->getDenormalMode(
          I.getOperand(0)->getType()->getScalarType()->getFltSemantics()) !=
          DenormalMode::getIEEE())
    Traits |= Digest::Relaxed;
  // A GPU's atomic addition flushes denormals.
  if (I.getOpcode() == Instruction::FRem ||
      (isa<AtomicRMWInst>(I) && Result->isFloatingPointTy()) ||
      (Result->isFloatingPointTy() && !Result->isFloatTy() &&
       !Result->isDoubleTy()))
    Traits |= Digest::OwnLibrary;
  const auto *Call = dyn_cast<CallBase>(&I);
  StringRef Math =
      Call && namedCallee(*Call) ? mathName(*namedCallee(*Call)) : "";
  if (Math == "fmuladd")
    Traits |= Floats.fuses() ? Digest::Fused : Digest::Unfused;
  if (!Math.empty() && !isExact(Math, *Result))
    Traits |= Digest::OwnLibrary;
  return Traits;
}

stable_hash hashOfBits(const APInt &Bits) {
  return stable_hash_combine(1, xxh3_64bits(toString(Bits, 16, false)));
}

stable_hash hashOfConstant(const Value &V) {
  if (const auto *Whole = dyn_cast<ConstantInt>(&V))
    return hashOfBits(Whole->getValue());
  if (const auto *Real = dyn_cast<ConstantFP>(&V))
    return hashOfBits(Real->getValue().bitcastToAPInt());
  if (const auto *Data = dyn_cast<ConstantDataSequential>(&V))
    return xxh3_64bits(Data->getRawDataValues());
  stable_hash Hash = 0;
  // Not through the pointers in a table, which may form a cycle.
  if (const auto *Rows = dyn_cast<ConstantAggregate>(&V))
    for (const Value *Row : Rows->operand_values())
      Hash = stable_hash_combine(
          Hash, Row->getType()->isPointerTy() ? 0 : hashOfConstant(*Row));
  const auto *Table = dyn_cast<GlobalVariable>(V.stripInBoundsOffsets());
  if (!Table || !Table->isConstant() || !Table->hasInitializer() ||
      Table->getValueType()->isPointerTy())
    return Hash;
  int64_t Offset = 0;
  GetPointerBaseWithConstantOffset(&V, Offset, Table->getDataLayout());
  return stable_hash_combine(hashOfConstant(*Table->getInitializer()), Offset);
}

/// What an instruction has besides its opcode and its operands.
SmallVector<stable_hash> detailsOf(const Instruction &I) {
  SmallVector<stable_hash> Details;
  if (I.getType()->isIntOrIntVectorTy() || I.getType()->isFPOrFPVectorTy())
    Details.push_back(I.getType()->getPrimitiveSizeInBits());
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    Details.push_back(Compare->getPredicate());
  else if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    Details.push_back(Update->getOperation());
  else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    append_range(Details, Shuffle->getShuffleMask());
  else if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
    append_range(Details, Extract->indices());
  else if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
    append_range(Details, Insert->indices());
  else if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    for (const auto &Case : Switch->cases())
      Details.push_back(hashOfConstant(*Case.getCaseValue()));
  else if (isa<GetElementPtrInst>(I))
    for (auto Step = gep_type_begin(I); Step != gep_type_end(I); ++Step)
      Details.push_back(
          Step.isStruct()
              ? I.getDataLayout()
                    .getStructLayout(Step.getStructType())
                    ->getElementOffset(
                        cast<ConstantInt>(Step.getOperand())->getZExtValue())
                    .getKnownMinValue()
              : Step.getSequentialElementStride(I.getDataLayout())
                    .getKnownMinValue());
  return Details;
}

/// Numbers the program's own functions as a kernel reaches them, since their
/// names may differ.
using Numbering = DenseMap<const Function *, stable_hash>;

stable_hash hashOfCallee(const CallBase &Call, const Numbering &Numbers) {
  const Function *Callee = namedCallee(Call);
  if (!Callee)
    return 0;
  StringRef Math = mathName(*Callee);
  if (!Math.empty())
    return xxh3_64bits(Math.rtrim('f'));
  if (Callee->isIntrinsic())
    return xxh3_64bits(Intrinsic::getBaseName(Callee->getIntrinsicID()));
  return Callee->isDeclaration() ? xxh3_64bits(Callee->getName())
                                 : Numbers.lookup(Callee);
}

/// Has none of the program's own code, and differs between architectures.
bool isReductionHelper(const Function &F) {
  return F.getName().starts_with("_omp_reduction_") ||
         F.getName().contains("omp.reduction.") ||
         F.getName().contains("omp$reduction$");
}

/// The wrapper through which a GPU's workers enter a region.
bool isWorkerEntry(const Function &F) {
  return isOutlinedFromTarget(F) && F.getName().ends_with("_wrapper");
}

/// Hashes the operations of a function in order, each with all that it is
/// computed from. Variables are numbered as they appear.
class Hasher {
public:
  /// Without Skipped, the constructs count too.
  Hasher(const Function &F, const Scaffolding *Skipped,
         const Numbering &Numbers)
      : Skipped(Skipped), Numbers(Numbers) {
    // A block is known by the number of operations before it.
    stable_hash Before = 0;
    for (const BasicBlock &Block : F) {
      Hashes[&Block] = Before;
      Before +=
          count_if(Block, [&](const Instruction &I) { return counts(I); });
    }
    for (const Instruction &I : instructions(F)) {
      const auto *Store = dyn_cast<StoreInst>(&I);
      if (const Value *Parameter = Store ? parameterIn(*Store) : nullptr) {
        stable_hash Hash = of(Parameter);
        Hashes[Store->getPointerOperand()->stripPointerCasts()] = Hash;
      } else if (!isVariable(I) && !isa<AddrSpaceCastInst>(I) && !isNote(I)) {
        stable_hash Hash = compute(I);
        Hashes[&I] = Hash;
        if (counts(I) || jumps(I))
          Sum = stable_hash_combine(Sum, Hash, Numbers.lookup(&F));
      }
    }
  }

  uint32_t Sum = 0;

private:
  bool isSkipped(const Value &V) const {
    return Skipped && Skipped->contains(&V);
  }

  static bool isVariable(const Value &V) {
    const auto *Call = dyn_cast<CallBase>(&V);
    return Call ? Call->getCalledOperand()->getName() == "__kmpc_alloc_shared"
                : isa<AllocaInst>(V);
  }

  static bool isNote(const Instruction &I) {
    const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
    return Intrinsic && Intrinsic->isAssumeLikeIntrinsic() &&
           Intrinsic->getType()->isVoidTy();
  }

  stable_hash of(const Value *V) {
    if (isa<Constant>(V))
      return hashOfConstant(*V);
    V = V->stripPointerCasts();
    // A device's kernel has one more in front.
    if (const auto *Parameter = dyn_cast<Argument>(V))
      return Parameter->getParent()->arg_size() - Parameter->getArgNo();
    if (isVariable(*V) && !isSkipped(*V) && !Hashes.contains(V))
      Hashes[V] = stable_hash_combine(Instruction::Alloca, ++Variables);
    return Hashes.lookup(V);
  }

  /// For a store that gives a parameter its place in memory: the parameter, or
  /// the place from which a GPU moves it, to shared memory or under -g to a
  /// copy. Otherwise null.
  const Value *parameterIn(const StoreInst &Store) const {
    const Value *Stored = Store.getValueOperand()->stripPointerCasts();
    if (isa<Argument>(Stored))
      return Stored;
    const auto *Load = dyn_cast<LoadInst>(Stored);
    if (!Load)
      return nullptr;
    const Value *From = Load->getPointerOperand(),
                *To = Store.getPointerOperand();
    const auto *Shared = dyn_cast<CallBase>(To);
    if (Shared && isVariable(*Shared) && Shared->getPrevNode() == Load)
      return From;
    return Load->getType()->isPointerTy() && onlyValueOf(*To) &&
                   isa_and_nonnull<Argument>(onlyValueOf(*From))
               ? From
               : nullptr;
  }

  /// Of a variable that is set once, and otherwise only read. Else null.
  static const Value *onlyValueOf(const Value &Address) {
    auto Writes = [](const User *U) { return !isa<LoadInst>(U); };
    if (!isa<AllocaInst>(Address.stripPointerCasts()) ||
        count_if(Address.users(), Writes) != 1)
      return nullptr;
    const auto *Store = dyn_cast<StoreInst>(*find_if(Address.users(), Writes));
    return Store ? Store->getValueOperand() : nullptr;
  }

  stable_hash compute(const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    StringRef Callee = Call ? Call->getCalledOperand()->getName() : "";
    if (Call && isFork(*Call)) {
      stable_hash Hash = Instruction::Call;
      for (const Value *Capture : capturesOf(*Call))
        Hash = stable_hash_combine(Hash, of(Capture));
      return Hash;
    }
    stable_hash Hash = Call ? hashOfCallee(*Call, Numbers) : I.getOpcode();
    for (stable_hash Detail : detailsOf(I))
      Hash = stable_hash_combine(Hash, Detail);
    if (!Callee.starts_with("__kmpc_"))
      for (const Value *Operand : Call ? Call->args() : I.operands())
        Hash = stable_hash_combine(Hash, of(Operand));
    return Hash;
  }

  /// What only moves values about counts through its users, since the two sides
  /// pass them differently.
  bool counts(const Instruction &I) const {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (Call && Call->getCalledOperand()->getName().starts_with("__kmpc_"))
      return isFork(*Call) || (!Skipped && isConstruct(roleOf(*Call))) ||
             is_contained({Role::Elect, Role::Masked}, roleOf(*Call));
    if (isSkipped(I))
      return false;
    if (Call) {
      const Function *Callee = namedCallee(*Call);
      return !Callee || (Callee->isIntrinsic()
                             ? !mathName(*Callee).empty() ||
                                   (Call->mayWriteToMemory() && !isNote(I))
                             : !isOutlinedFromTarget(*Callee));
    }
    if (const auto *Store = dyn_cast<StoreInst>(&I))
      return !parameterIn(*Store);
    return isa<BinaryOperator, UnaryOperator, CmpInst, AtomicRMWInst,
               AtomicCmpXchgInst>(I) ||
           (I.isTerminator() && I.getNumSuccessors() > 1) ||
           (isa<ReturnInst>(I) && I.getNumOperands());
  }

  /// Whether this leaves the program's own code for other than the next
  /// operation, as `break` does.
  bool jumps(const Instruction &I) const {
    const BasicBlock *Block = I.getParent();
    if (!I.isTerminator() || !Block->getSingleSuccessor())
      return false;
    size_t Own =
        count_if(*Block, [&](const Instruction &J) { return counts(J); });
    const BasicBlock *From = Block->getSinglePredecessor();
    return Hashes.lookup(Block->getSingleSuccessor()) !=
               Hashes.lookup(Block) + Own &&
           (!Skipped || Own || (From && counts(*From->getTerminator())));
  }

  const Scaffolding *Skipped;
  const Numbering &Numbers;
  DenseMap<const Value *, stable_hash> Hashes;
  unsigned Variables = 0;
};

} // namespace

SetVector<Function *> reachedFrom(Function &Kernel) {
  SetVector<Function *> Reached;
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (Instruction &I : instructions(*Reached[Next]))
      for (Value *Operand : I.operand_values())
        if (auto *F =
                dyn_cast<Function>(Operand->stripPointerCastsAndAliases());
            F && !F->isDeclaration() && mathName(*F).empty() &&
            !F->getName().starts_with("__kmpc_"))
          Reached.insert(F);
  return Reached;
}

Digest digestOf(Function &Kernel, FunctionAnalysisManager &FAM) {
  Digest Sum;
  SetVector<Function *> Reached = reachedFrom(Kernel);
  Numbering Numbers;
  for (Function *F : Reached)
    if (!isOutlinedFromTarget(*F) && !isReductionHelper(*F))
      Numbers.try_emplace(F, Numbers.size() + 1);
  for (Function *F : Reached) {
    uint32_t Whole = Hasher(*F, nullptr, Numbers).Sum;
    Sum.Exact += Whole;
    if (Numbers.contains(F)) {
      Sum.Portable += Whole;
    } else if (!isReductionHelper(*F) && !isWorkerEntry(*F)) {
      Scaffolding Skipped = findScaffolding(*F);
      Sum.Portable += Hasher(*F, &Skipped, Numbers).Sum;
    }
    Arithmetic Floats(*F, FAM);
    for (Instruction &I : instructions(*F))
      Sum.Arithmetic |= traitsOf(I, Floats);
  }
  return Sum;
}

} // namespace adapt
