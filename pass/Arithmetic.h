// When two copies of the same floating-point code can give different bits.
#ifndef ADAPT_PASS_ARITHMETIC_H
#define ADAPT_PASS_ARITHMETIC_H

#include "cost-model/effects.h"

#include "llvm/Analysis/TargetLibraryInfo.h"

#include <optional>

namespace adapt {

class Arithmetic {
public:
  Arithmetic(llvm::Function &F, llvm::FunctionAnalysisManager &FAM);

  adapt_effects effectsOf(const llvm::Instruction &I);

  /// Whether a multiply-add has one rounding.
  bool fuses() { return unit() == Unit::Fusing; }

private:
  /// The x87's is Extended: a value is rounded only when it goes to memory.
  enum class Unit : uint8_t { Plain, Fusing, Extended };

  Unit unit();
  bool fusesUnasked(const llvm::Instruction &I);

  llvm::Function &F;
  llvm::FunctionAnalysisManager &FAM;
  const llvm::TargetLibraryInfo &TLI;
  std::optional<Unit> Found;
};

} // namespace adapt

#endif
