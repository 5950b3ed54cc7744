// Turns the code of one logical thread into that of the whole team, run in
// turn.
//
//   do
//     for (thread = 0; thread < size; thread++)
//       run the thread from where it stopped to its next barrier
//   while (the last thread has not returned);
//
// Whatever outlives a barrier gets a slot per thread.
#ifndef ADAPT_PASS_OMP_SPLITTING_H
#define ADAPT_PASS_OMP_SPLITTING_H

#include "pass/omp/Lowering.h"

namespace adapt {

/// Replaces Team's values, which are stand-ins. The function's first parameter
/// points to the size. Returns the bytes of stack that each thread needs.
uint64_t splitAtBarriers(llvm::Function &F, const LogicalTeam &Team);

} // namespace adapt

#endif
