// A kernel's code and arithmetic, as numbers that two compilations can compare.
#ifndef ADAPT_PASS_OFFLOAD_DIGEST_H
#define ADAPT_PASS_OFFLOAD_DIGEST_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/PassManager.h"

namespace adapt {

/// The kernel and what it calls or forks, without the insides of math
/// functions.
llvm::SetVector<llvm::Function *> reachedFrom(llvm::Function &Kernel);

struct Digest {
  /// Of all the operations, and of those that OpenMP's scaffolding for another
  /// architecture leaves as they are.
  uint32_t Exact = 0, Portable = 0;
  enum Traits : uint8_t {
    Relaxed = 1,    // the compiler may round as it likes
    Fused = 2,      // has a multiply-add, which this target fuses
    Unfused = 4,    // or does not
    OwnLibrary = 8, // has functions or types that depend on the architecture
    LevelUnit = 16, // the rest is the level of optimisation
  };
  uint32_t Arithmetic = 0;
};

/// Of code as the front end made it.
Digest digestOf(llvm::Function &Kernel, llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
