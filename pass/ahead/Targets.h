// The accesses of a loop that are worth prefetching, and can be.
#ifndef ADAPT_PASS_AHEAD_TARGETS_H
#define ADAPT_PASS_AHEAD_TARGETS_H

#include "pass/ahead/Slices.h"

namespace adapt {

struct Target {
  llvm::Instruction *Access;
  const Slice *Address; // its level is at least 1
  const Slice *Guard;   // null to prefetch in any case
  bool Written;
  /// The offsets from Address of the fields that are used with it.
  int64_t Lowest = 0, Highest = 0;
};

struct Targets {
  std::unique_ptr<Slicer> Slices;
  llvm::SmallVector<Target> List;
  /// If the list is empty, None means that nothing in the loop is indirect.
  Refusal Why = Refusal::None;

  /// How many levels, from this one on, have a target.
  unsigned stages(unsigned FromLevel = 1) const;
};

/// A quick test that needs no analysis; false if L can have no target.
bool loadsAnAddress(const llvm::Loop &L);

/// RowCounter is as for Slicer.
Targets findTargets(llvm::Loop &L, llvm::FunctionAnalysisManager &FAM,
                    const llvm::PHINode *RowCounter = nullptr);

} // namespace adapt

#endif
