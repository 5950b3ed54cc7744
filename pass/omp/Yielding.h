// A thread that spins on a flag burns its whole time slice if the thread that
// would set the flag has no core. Such loops yield while the runtime says that
// threads outnumber cores.
#ifndef ADAPT_PASS_OMP_YIELDING_H
#define ADAPT_PASS_OMP_YIELDING_H

#include "pass/Runtime.h"

namespace adapt {

void yieldInSpinLoops(llvm::Function &F, RuntimeNames Names,
                      llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
