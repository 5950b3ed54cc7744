#include "pass/Arithmetic.h"

#include "pass/omp/KnownCalls.h"

#include "llvm/Analysis/LoopInfo.h"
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

bool Arithmetic::canFuse() {
  if (Fuses)
    return *Fuses;
  const Triple &TT = F.getParent()->getTargetTriple();
  std::string Error;
  const Target *Backend =
      TT.isX86() ? TargetRegistry::lookupTarget(TT, Error) : nullptr;
  std::unique_ptr<MCSubtargetInfo> CPU(
      Backend ? Backend->createMCSubtargetInfo(
                    TT, F.getFnAttribute("target-cpu").getValueAsString(),
                    F.getFnAttribute("target-features").getValueAsString())
              : nullptr);
  Fuses = !CPU || CPU->checkFeatures("+fma") || CPU->checkFeatures("+fma4");
  return *Fuses;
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
        Flags.noSignedZeros() || (Flags.allowContract() && canFuse()))
      return ADAPT_BIT(ADAPT_RELAXED_FLOAT);
  }
  // The compiler folds a multiply-add with one rounding and a library call with
  // its own library, whatever the target would have done.
  return Math ? ADAPT_BIT(ADAPT_COMPILE_TIME_FLOAT) : 0;
}

} // namespace adapt
