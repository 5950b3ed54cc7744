// A short loop that straddles two cache lines can run 20% slower than one that
// does not. The code that Adapt adds moves every loop, so without this a region
// could lose that much to its stock build by chance.
#ifndef ADAPT_PASS_OMP_LOOPALIGNMENT_H
#define ADAPT_PASS_OMP_LOOPALIGNMENT_H

#include "llvm/IR/PassManager.h"

namespace adapt {

void alignShortLoops(llvm::Function &F, llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
