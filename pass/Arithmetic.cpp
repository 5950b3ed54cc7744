#include "pass/Arithmetic.h"

#include "pass/Versions.h"
#include "pass/omp/KnownCalls.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace adapt {
namespace {

/// A request to vectorise is also leave to reorder the loop's sums.
bool reordersSums(const Instruction &Latch) {
  MDNode *Hints = Latch.getMetadata(LLVMContext::MD_loop);
  return Hints &&
         (findOptionMDForLoopID(Hints, "llvm.loop.vectorize.enable") ||
          findOptionMDForLoopID(Hints, "llvm.loop.vectorize.width")) &&
         any_of(successors(&Latch), [](const BasicBlock *Header) {
           return any_of(Header->phis(), [](const PHINode &Phi) {
             return Phi.getType()->isFPOrFPVectorTy() &&
                    any_of(Phi.users(), IsaPred<BinaryOperator, IntrinsicInst>);
           });
         });
}

} // namespace

Arithmetic::Arithmetic(Function &F, FunctionAnalysisManager &FAM)
    : F(F), FAM(FAM), TLI(FAM.getResult<TargetLibraryAnalysis>(F)) {}

Arithmetic::Unit Arithmetic::unit() {
  if (Found)
    return *Found;
  Triple TT = tripleOf(*F.getParent());
  std::string Error;
  const Target *Backend =
      TT.isX86() ? TargetRegistry::lookupTarget(forRegistry(TT), Error)
                 : nullptr;
  std::unique_ptr<MCSubtargetInfo> CPU(
      Backend ? Backend->createMCSubtargetInfo(
                    forRegistry(TT),
                    F.getFnAttribute("target-cpu").getValueAsString(),
                    F.getFnAttribute("target-features").getValueAsString())
              : nullptr);
  Found = !CPU || CPU->checkFeatures("+fma") || CPU->checkFeatures("+fma4")
              ? Unit::Fusing
          : CPU->checkFeatures("+sse2") ? Unit::Plain
                                        : Unit::Extended;
  return *Found;
}

/// Under -ffp-contract=fast the back end fuses also where a pragma has taken
/// the flag off. AArch64's gives that away by keeping the product beside its
/// sum.
bool Arithmetic::fusesUnasked(const Instruction &I) {
  return I.getOpcode() == Instruction::FMul &&
         !FAM.getResult<TargetIRAnalysis>(F).isProfitableToHoist(
             const_cast<Instruction *>(&I));
}

adapt_effects Arithmetic::effectsOf(const Instruction &I) {
  if (isa<ConstrainedFPIntrinsic>(I))
    return ADAPT_BIT(ADAPT_STRICT_FLOAT);
  if (I.isTerminator() && reordersSums(I))
    return ADAPT_BIT(ADAPT_RELAXED_FLOAT);
  const auto *Call = dyn_cast<CallBase>(&I);
  bool Math = Call && (roleOf(*Call) == Role::Math ||
                       (isa<IntrinsicInst>(Call) && isa<FPMathOperator>(Call) &&
                        Call->getIntrinsicID() != Intrinsic::fabs));
  if (Math && TLI.isFunctionVectorizable(Call->getCalledOperand()->getName()))
    return ADAPT_BIT(ADAPT_RELAXED_FLOAT);
  if (isa<FPMathOperator>(I) &&
      (Math || isa<BinaryOperator>(I) || I.hasAllowReassoc())) {
    FastMathFlags Flags = I.getFastMathFlags();
    if (Flags.allowReassoc() || Flags.approxFunc() || Flags.allowReciprocal() ||
        Flags.noSignedZeros() ||
        (Flags.allowContract() && unit() == Unit::Fusing) || fusesUnasked(I) ||
        (unit() == Unit::Extended && !I.getType()->isX86_FP80Ty()))
      return ADAPT_BIT(ADAPT_RELAXED_FLOAT);
  }
  // The compiler folds a multiply-add with one rounding and a library call with
  // its own library, whatever the target would have done.
  return Math ? ADAPT_BIT(ADAPT_COMPILE_TIME_FLOAT) : 0;
}

} // namespace adapt
