// What each function, with all that it calls, can observe of its thread and
// team. cost-model/effects.h has the rules; this applies them to a module.
#ifndef ADAPT_PASS_OMP_EFFECTS_H
#define ADAPT_PASS_OMP_EFFECTS_H

#include "pass/omp/Clauses.h"
#include "pass/omp/Obstacle.h"
#include "pass/omp/Regions.h"

#include "llvm/IR/PassManager.h"

#include <array>
#include <optional>

namespace adapt {

struct Summary {
  /// As far as this file shows.
  adapt_effects Effects = 0;
  /// For each effect an instruction, or the body whose partition is the cause.
  std::array<const llvm::Value *, ADAPT_EFFECTS> Witness{};

  /// A call whose effects only the linked program can tell.
  struct Link {
    llvm::Function *Callee;
    unsigned Bits;
  };
  llvm::SmallVector<Link, 0> Links;
  /// One of the calls into other files that the links lead to.
  const llvm::CallBase *Elsewhere = nullptr;
  bool CallsParameter = false;

  bool has(adapt_effect Effect) const { return Effects & ADAPT_BIT(Effect); }
  /// Link-time optimisation may bring in such code.
  bool mayPrecomputeFloats() const {
    return has(ADAPT_COMPILE_TIME_FLOAT) || Elsewhere;
  }
  /// Whether its calls to libomp have to be Adapt's if it runs in a folded
  /// team.
  bool dependsOnTeam() const {
    return (Effects & ADAPT_USES_TEAM) || has(ADAPT_NESTS);
  }
  void add(adapt_effects More, const llvm::Value *Cause);
  /// Adds what a call brings, keeping the callee's witnesses.
  void add(adapt_effects More, const Summary &Callee, const llvm::Value *Call);
  /// The one to tell the user about, if this is a region's body. Valid until
  /// the module changes.
  std::optional<Obstacle> obstacle() const;
};

using SummaryMap = llvm::DenseMap<const llvm::Function *, Summary>;

/// Whether the loader may bind calls to some other definition.
inline bool isReplaceable(const llvm::GlobalValue &F) {
  return F.hasExternalLinkage() && !F.isDSOLocal();
}

/// Summarises every function with a body. If Linkable, calls into other files
/// become links; otherwise they are unknown.
SummaryMap summarise(llvm::Module &M, const RegionMap &Regions,
                     const Clauses &Pushes, bool Linkable,
                     llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
