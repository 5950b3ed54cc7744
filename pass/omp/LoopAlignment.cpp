#include "pass/omp/LoopAlignment.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace adapt {

void alignShortLoops(Function &F, FunctionAnalysisManager &FAM) {
  constexpr unsigned LineBytes = 64, MostInstructions = 24;
  if (F.hasOptSize() || F.hasOptNone())
    return;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    // The few iterations that are left over from a vector or unrolled loop
    // would not repay the padding.
    bool Remainder = getBooleanLoopAttribute(L, "llvm.loop.unroll.disable") ||
                     (getBooleanLoopAttribute(L, "llvm.loop.isvectorized") &&
                      none_of(*L->getHeader(), [](auto &I) {
                        return I.getType()->isVectorTy();
                      }));
    if (L->getNumBlocks() == 1 && L->getHeader()->size() <= MostInstructions &&
        !Remainder && !findOptionMDForLoop(L, "llvm.loop.align"))
      addStringMetadataToLoop(L, "llvm.loop.align", LineBytes);
  }
}

} // namespace adapt
