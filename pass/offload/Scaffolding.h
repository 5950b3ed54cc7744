// Tells the code that clang makes for OpenMP's constructs from the program's
// own, in a function that it has outlined from a target region.
//
// The first differs between a GPU and the host, and the second must not. Names
// are gone by now, so the scaffolding is found from its calls to the OpenMP
// runtime: the variables that they are given, the branches on those variables
// and on their results, and whatever is computed for nothing else.
#ifndef ADAPT_PASS_OFFLOAD_SCAFFOLDING_H
#define ADAPT_PASS_OFFLOAD_SCAFFOLDING_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/InstrTypes.h"

namespace adapt {

/// Instructions, and the variables that only they may write.
using Scaffolding = llvm::SmallPtrSet<const llvm::Value *, 32>;

/// Of code as the front end made it.
Scaffolding findScaffolding(llvm::Function &F);

/// Whether the call starts a parallel region, on the host or a GPU.
bool isFork(const llvm::CallBase &Call);

/// What such a call hands to the region.
llvm::SmallVector<const llvm::Value *> capturesOf(const llvm::CallBase &Fork);

} // namespace adapt

#endif
