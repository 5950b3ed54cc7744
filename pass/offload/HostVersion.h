// A kernel without teams, whose regions adapt-omp then treats like any others.
//
// One team runs a `teams` construct that has regions. One that has none becomes
// a region itself, with a thread for each team.
#ifndef ADAPT_PASS_OFFLOAD_HOSTVERSION_H
#define ADAPT_PASS_OFFLOAD_HOSTVERSION_H

#include "llvm/IR/PassManager.h"

namespace adapt {

/// Whether the kernel's result is proved the same for any number of teams and
/// threads, given that it does not ask for them.
bool ignoresPartition(llvm::Function &Kernel,
                      llvm::FunctionAnalysisManager &FAM);

llvm::Function *createHostVersion(llvm::Function &Kernel);

} // namespace adapt

#endif
