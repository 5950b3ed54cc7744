// The accesses of a loop whose addresses can be computed iterations ahead.
//
// An address's slice is the arithmetic and loads that lead to it from the
// loop's counters. Running it early must not trap, so each load and division in
// it has to be one that the later iteration is sure to run, on the same address
// or divisor. Only the prefetch itself may act on a value that is stale or
// guessed.
#ifndef ADAPT_PASS_AHEAD_TARGETS_H
#define ADAPT_PASS_AHEAD_TARGETS_H

#include "pass/ahead/Refusal.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Instructions.h"

namespace adapt {

struct Target {
  llvm::Value *Address;
  /// How many loads lie one behind the other in its slice; at least 1.
  unsigned Level;
  bool Written;
};

struct Targets {
  llvm::SmallVector<Target> List;
  /// If the list is empty, None means that nothing in the loop is indirect.
  Refusal Why = Refusal::None;
  /// Covers the phis in the slices. The loop's own advance by a step; any other
  /// is taken to have one of its incoming values.
  llvm::MapVector<llvm::PHINode *, const llvm::SCEV *> Steps;
  llvm::DenseMap<llvm::PHINode *, llvm::Value *> Guesses;

  unsigned levels() const;
};

/// A quick test that needs no analysis; false if L can have no target.
bool loadsAnAddress(const llvm::Loop &L);

/// With a RowCounter, which is a phi of L, slices may run ahead into later
/// iterations of L's parent.
Targets findTargets(llvm::Loop &L, llvm::FunctionAnalysisManager &FAM,
                    const llvm::PHINode *RowCounter = nullptr);

/// Whether any iteration of L may write where Load reads in any other.
bool mayBeOverwritten(const llvm::LoadInst &Load, const llvm::Loop &L,
                      llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
