#include "pass/ahead/Refusal.h"

#include "cost-model/ahead.h"
#include "pass/Arithmetic.h"
#include "pass/LoopHints.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/SizeOpts.h"

using namespace llvm;

namespace adapt {
namespace {

struct Wording {
  StringLiteral Name, Text;
};

/// In the order of the enum.
constexpr Wording Wordings[] = {
    {"", ""},
    {"StaysInCache", "its indirect accesses span too little to miss the cache"},
    {"UncertainIndex",
     "an address needs a load or division under a condition that cannot be "
     "tested early; move the whole access out of the condition"},
    {"IndexOverwritten", "the loop may write to what an address is computed "
                         "from; declare the pointers restrict"},
    {"LookAheadDisabled", "a pragma forbids it, or asks for something else"},
    {"ColdOrSmallCode", "the code is cold or optimised for size"},
    {"Sanitized", "the code is built for a sanitizer"},
    {"Freestanding", "freestanding code does not get the runtime"},
    {"NoLoopRuntime", "the plugin has no runtime for this target; use -mllvm "
                      "-adapt-runtime=library and link one built for it"},
    {"TooLargeToCopy", "its instructions number more than "},
    {"UnknownLength", "it has an early exit, or its trip count is not known "
                      "cheaply on entry"},
    {"FewIterations", "it has too few iterations"},
    {"MayNotFinish",
     "a call or inner loop may not return; give the inner loop a condition, or "
     "compile with -ffinite-loops"},
    {"Synchronises", "it has a volatile or atomic access, assembly, or a call "
                     "that may change memory anywhere"},
    {"RoundingMayDiffer",
     "a copy might round differently; compile it without -ffast-math, "
     "-ffp-contract=fast, -fveclib or strict floating point"},
};
static_assert(std::size(Wordings) == size_t(Refusal::RoundingMayDiffer) + 1);

bool isCold(Loop &L, Function &F, FunctionAnalysisManager &FAM) {
  if (F.hasOptSize() || F.hasFnAttribute(Attribute::Cold))
    return true;
  auto *Profile = FAM.getResult<ModuleAnalysisManagerFunctionProxy>(F)
                      .getCachedResult<ProfileSummaryAnalysis>(*F.getParent());
  return Profile && Profile->hasProfileSummary() &&
         shouldOptimizeForSize(L.getHeader(), Profile,
                               &FAM.getResult<BlockFrequencyAnalysis>(F),
                               PGSOQueryType::IRPass);
}

bool isFreestanding(const Function &F) {
  return F.hasFnAttribute("no-builtins") ||
         F.getParent()->getCodeModel() == CodeModel::Kernel;
}

/// The copy that looks ahead is neither vectorised nor unrolled.
bool hasContraryPragma(const Loop &L) {
  return forbidsPipelining(L) ||
         is_contained({hasVectorizeTransformation(&L),
                       hasUnrollTransformation(&L),
                       hasUnrollAndJamTransformation(&L),
                       hasDistributeTransformation(&L)},
                      TM_ForcedByUser);
}

/// Short entries compute the count too, so it must not take a division.
bool hasCheapCount(const Loop &L, ScalarEvolution &SE) {
  const BasicBlock *Latch = L.getLoopLatch();
  if (!Latch || L.getExitingBlock() != Latch ||
      !isa<BranchInst>(Latch->getTerminator()))
    return false;
  const SCEV *Count = SE.getBackedgeTakenCount(&L);
  return !isa<SCEVCouldNotCompute>(Count) &&
         SE.getTypeSizeInBits(Count->getType()) <= 64 &&
         !SCEVExprContains(Count, [](const SCEV *Part) {
           const auto *Quotient = dyn_cast<SCEVUDivExpr>(Part);
           return Quotient && !isa<SCEVConstant>(Quotient->getRHS());
         });
}

bool alwaysFinishes(Loop &L, const LoopInfo &LI, ScalarEvolution &SE) {
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  return !containsIrreducibleCFG<const BasicBlock *>(Order, LI) &&
         all_of(L.blocks(),
                [](const BasicBlock *BB) {
                  return isGuaranteedToTransferExecutionToSuccessor(BB);
                }) &&
         all_of(L.getLoopsInPreorder(), [&](const Loop *Inner) {
           return isMustProgress(Inner) ||
                  !isa<SCEVCouldNotCompute>(
                      SE.getSymbolicMaxBackedgeTakenCount(Inner));
         });
}

/// Whether what a later iteration reads might not be there, or not be this
/// thread's to read, until this has run.
bool synchronises(const Instruction &I) {
  if (I.isAtomic() || I.isVolatile())
    return true;
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call &&
         (Call->isInlineAsm() || Call->isConvergent() ||
          (!Call->hasFnAttr(Attribute::NoSync) &&
           isModSet(Call->getMemoryEffects().getModRef(IRMemLocation::Other))));
}

/// Whether no copy of the loop could know the value at compile time, even in an
/// iteration that has been peeled off.
bool comesFromMemory(const Value *V, const Loop &L,
                     SmallPtrSetImpl<const Value *> &Seen) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I) || !Seen.insert(I).second)
    return false;
  if (const auto *Load = dyn_cast<LoadInst>(I)) {
    const auto *Table = dyn_cast<GlobalVariable>(
        getUnderlyingObject(Load->getPointerOperand()));
    if (!Table || !Table->isConstant())
      return true;
  }
  return !(isa<PHINode>(I) && I->getParent() == L.getHeader()) &&
         any_of(I->operand_values(), [&](const Value *Operand) {
           return comesFromMemory(Operand, L, Seen);
         });
}

bool mayRoundDifferently(const Instruction &I, const Loop &L,
                         Arithmetic &Floats) {
  adapt_effects Effects = Floats.effectsOf(I);
  SmallPtrSet<const Value *, 16> Seen;
  return Effects == ADAPT_BIT(ADAPT_COMPILE_TIME_FLOAT)
             ? !comesFromMemory(&I, L, Seen)
             : Effects != 0;
}

Refusal checkInstructions(const Loop &L, Function &F,
                          FunctionAnalysisManager &FAM) {
  Arithmetic Floats(F, FAM);
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      if (synchronises(I))
        return Refusal::Synchronises;
      if (F.hasFnAttribute(Attribute::StrictFP) ||
          mayRoundDifferently(I, L, Floats))
        return Refusal::RoundingMayDiffer;
    }
  return Refusal::None;
}

} // namespace

StringRef nameOf(Refusal Why) { return Wordings[size_t(Why)].Name; }

std::string explain(Refusal Why) {
  std::string Text = Wordings[size_t(Why)].Text.str();
  return Why == Refusal::TooLargeToCopy
             ? Text + std::to_string(MostCopiedInstructions)
             : Text;
}

unsigned instructionsIn(const Loop &L) {
  unsigned Count = 0;
  for (const BasicBlock *BB : L.blocks())
    Count += BB->sizeWithoutDebug();
  return Count;
}

Refusal checkLoop(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  if (hasContraryPragma(L))
    return Refusal::LookAheadDisabled;
  if (isSanitized(F))
    return Refusal::Sanitized;
  if (isFreestanding(F))
    return Refusal::Freestanding;
  if (isCold(L, F, FAM))
    return Refusal::ColdOrSmallCode;
  unsigned Size = instructionsIn(L);
  if (Size > MostCopiedInstructions)
    return Refusal::TooLargeToCopy;
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  if (!hasCheapCount(L, SE) || !L.isSafeToClone() ||
      any_of(predecessors(L.getHeader()), [](const BasicBlock *From) {
        return isa<IndirectBrInst, CallBrInst>(From->getTerminator());
      }))
    return Refusal::UnknownLength;
  if (unsigned Most = SE.getSmallConstantMaxTripCount(&L);
      Most && Most <= adapt_ahead_short_entry(adapt_ahead_weight(Size)))
    return Refusal::FewIterations;
  if (Refusal Why = checkInstructions(L, F, FAM); Why != Refusal::None)
    return Why;
  return alwaysFinishes(L, FAM.getResult<LoopAnalysis>(F), SE)
             ? Refusal::None
             : Refusal::MayNotFinish;
}

} // namespace adapt
