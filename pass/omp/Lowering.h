// Replaces a clone's constructs and team queries by plain code.
//
// If the code has arithmetic that the compiler would round its own way, the
// clone must not learn constants that the original does not know. Loops then
// start from a hidden value, and barriers stay as compiler fences.
#ifndef ADAPT_PASS_OMP_LOWERING_H
#define ADAPT_PASS_OMP_LOWERING_H

#include "llvm/IR/IRBuilder.h"

namespace adapt {

/// A function that is to run once for each logical thread.
struct LogicalTeam {
  llvm::Value *Thread, *Size;
  /// Room for a pointer per thread, and the runtime's pairwise combiner.
  llvm::Value *Partials;
  llvm::FunctionCallee Combine;
};

/// For a team of one, in which nothing is left of them.
void lowerConstructs(llvm::Function &F, bool HideConstants);

/// Leaves barriers as calls, for splitAtBarriers().
void lowerConstructs(llvm::Function &F, bool HideConstants,
                     const LogicalTeam &Team);

/// Whether the second form can lower the call, which is a construct or a query.
bool canLowerForTeam(const llvm::CallBase &Call);

/// The same value, of which the optimiser knows nothing.
llvm::Value *createOpaque(llvm::IRBuilderBase &B, llvm::Value *V);

/// If the value only hides another from the optimiser, that other.
llvm::Value *hiddenValue(llvm::Value *V);

} // namespace adapt

#endif
