// flang tells LLVM that the iterations of a static chunk are independent, even
// where they share a reduction's copy or other private memory. Chunks that are
// shorter than a vector hide the wrong code that follows, but a team of one
// takes the whole loop as one chunk.
#ifndef ADAPT_PASS_OMP_CHUNKEDLOOPS_H
#define ADAPT_PASS_OMP_CHUNKEDLOOPS_H

#include "llvm/IR/Module.h"

namespace adapt {

/// Before the optimiser. Returns whether any loop has lost that claim.
bool dropFalseParallelism(llvm::Module &M);

} // namespace adapt

#endif
