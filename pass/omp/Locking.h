// Follows which locks a function holds. A caught exception counts as one, since
// the C++ runtime keeps those in a stack per thread.
#ifndef ADAPT_PASS_OMP_LOCKING_H
#define ADAPT_PASS_OMP_LOCKING_H

#include "pass/omp/Polling.h"

namespace adapt {

/// Marks what runs under a lock. Returns an instruction at which taking
/// and releasing fail to pair up, if there is one.
const llvm::Instruction *markLocked(const llvm::Function &F,
                                    Circumstances &Marks);

} // namespace adapt

#endif
