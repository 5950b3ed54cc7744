// Nests of the form
//
//   for (i = first; i < last; i++)
//     for (j = start[i]; j < start[i + 1]; j++)
//
// Each row begins where the one before it ended. So whatever `start` holds,
// every j from the current one up to start[last] is still to be run, and
// look-ahead need not stop at the end of a row.
#ifndef ADAPT_PASS_AHEAD_SPARSEROWS_H
#define ADAPT_PASS_AHEAD_SPARSEROWS_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace adapt {

struct SparseRows {
  llvm::PHINode *Counter;  // j
  llvm::LoadInst *End;     // start[i + 1]
  llvm::BranchInst *Guard; // skips an empty row
  bool Signed;
};

/// Row is the inner loop. Says nothing about exits or calls.
std::optional<SparseRows> matchSparseRows(llvm::Loop &Row,
                                          llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
