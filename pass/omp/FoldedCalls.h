// Makes a module's code fit to run as a logical thread (runtime/fold.h). No
// code is duplicated for that, so a folded team rounds exactly as a real one.
#ifndef ADAPT_PASS_OMP_FOLDEDCALLS_H
#define ADAPT_PASS_OMP_FOLDEDCALLS_H

#include "pass/Runtime.h"
#include "pass/omp/Effects.h"

namespace adapt {

/// For an inline function, the linker may keep a copy that was built without
/// the plugin. Calls to one that depends on its team go to a local copy
/// instead.
void localiseInlineCallees(llvm::Module &M, const SummaryMap &Summaries);

/// Sends constructs and queries to the logical thread, if there is one. This
/// comes last, because the optimiser knows libomp's functions by name.
void redirectToLogicalThread(llvm::Module &M, RuntimeNames Names);

/// Tells the runtime while a `teams` construct runs, since teams are then sized
/// in another way.
void announceTeams(llvm::Module &M, RuntimeNames Names);

/// Tells the runtime whether the module pauses or reconfigures libomp, and
/// whether it has thread-local data that an unseen callee might use.
void announceTraits(llvm::Module &M, RuntimeNames Names);

} // namespace adapt

#endif
