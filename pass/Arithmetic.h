// When two copies of the same floating-point code can give different bits.
#ifndef ADAPT_PASS_ARITHMETIC_H
#define ADAPT_PASS_ARITHMETIC_H

#include "cost-model/effects.h"

#include "llvm/Analysis/TargetLibraryInfo.h"

#include <optional>

namespace adapt {

class Arithmetic {
public:
  Arithmetic(const llvm::Function &F, const llvm::TargetLibraryInfo &TLI)
      : F(F), TLI(TLI) {}

  adapt_effects effectsOf(const llvm::Instruction &I);

private:
  bool canFuse();

  const llvm::Function &F;
  const llvm::TargetLibraryInfo &TLI;
  std::optional<bool> Fuses;
};

} // namespace adapt

#endif
