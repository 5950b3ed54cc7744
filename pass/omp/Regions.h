// Finds the parallel regions of a module and the places that enter them.
#ifndef ADAPT_PASS_OMP_REGIONS_H
#define ADAPT_PASS_OMP_REGIONS_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

namespace adapt {

struct Entry {
  /// A fork, or the direct call that clang makes when `if` is false.
  llvm::CallBase *Call = nullptr;
  /// The calls that bracket a direct call.
  llvm::CallBase *Begin = nullptr, *End = nullptr;

  llvm::Value *ident() const {
    return (Begin ? Begin : Call)->getArgOperand(0);
  }
  /// The uses that pass the captured variables.
  llvm::iterator_range<llvm::Use *> captures() const;
};

/// From each outlined body to its entries, in the module's order.
using RegionMap =
    llvm::MapVector<llvm::Function *, llvm::SmallVector<Entry, 2>>;

RegionMap findRegions(llvm::Module &M);

/// The outlined body that the call runs as a region, if it does.
llvm::Function *bodyEnteredBy(llvm::CallBase &Call);

/// The body's parameter that receives a captured variable, if the use is one.
llvm::Argument *parameterFor(const llvm::Use &U);

} // namespace adapt

#endif
