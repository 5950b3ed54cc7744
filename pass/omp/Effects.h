// What each function, with all that it calls, can observe of its thread and
// team. cost-model/effects.h has the rules; this reads the IR for them.
#ifndef ADAPT_PASS_OMP_EFFECTS_H
#define ADAPT_PASS_OMP_EFFECTS_H

#include "pass/omp/Obstacle.h"
#include "pass/omp/Regions.h"

#include "llvm/IR/PassManager.h"

#include <array>
#include <optional>

namespace adapt {

struct Summary {
  adapt_effects Effects = 0;
  /// For each effect an instruction, or the body whose partition is the cause.
  std::array<const llvm::Value *, ADAPT_EFFECTS> Witness{};

  bool has(adapt_effect Effect) const { return Effects & ADAPT_BIT(Effect); }
  void add(adapt_effects More, const llvm::Value *Cause);
  /// Adds what a call brings, keeping the callee's witnesses.
  void add(adapt_effects More, const Summary &Callee, const llvm::Value *Call);
  /// The one to tell the user about. Valid until the module changes.
  std::optional<Obstacle> obstacle() const;
};

using SummaryMap = llvm::DenseMap<const llvm::Function *, Summary>;

/// Summarises the regions' bodies and every function that they reach.
SummaryMap summarise(const RegionMap &Regions,
                     llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
