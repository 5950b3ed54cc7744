// How to compute a value of a loop's body some iterations before it is due.
//
// A value's slice is the arithmetic and loads that lead to it from the loop's
// counters. Running it early must not trap, so each load and division in it has
// to be one that the later iteration is sure to run, on the same address or
// divisor. One that runs only under a condition takes that condition into the
// slice as its guard. Only a prefetch may act on a value that is stale or
// guessed.
#ifndef ADAPT_PASS_AHEAD_SLICES_H
#define ADAPT_PASS_AHEAD_SLICES_H

#include "pass/ahead/Refusal.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ScalarEvolution.h"

#include <deque>

namespace adapt {

/// The most that a guarded load may read, and the most that it may be aligned.
constexpr unsigned GuardedBytes = 16;

struct Slice {
  enum Kinds : uint8_t {
    Invariant,
    Counter,
    Operation, // Source, on Operands, if Guard holds
    Taken,     // Guard holds, and the one operand is true
    NotTaken,
  } Kind;
  llvm::Value *Source;
  llvm::SmallVector<const Slice *, 2> Operands;
  const Slice *Guard = nullptr;

  /// How many loads of varying addresses lie one behind the other in it.
  unsigned Level = 0;
  bool Varies = false;
  /// Whether memory may change before the later iteration reads it.
  bool Stale = false;
  /// Whether it stands for one of several values that may turn out to be meant.
  bool Guessed = false;
  /// Unless None, the slice must not be run.
  Refusal Why = Refusal::None;

  Slice(Kinds Kind, llvm::Value *Source) : Kind(Kind), Source(Source) {}
};

/// Owns the slices of one loop.
class Slicer {
public:
  /// With a RowCounter, which is a phi of L, slices may run ahead into later
  /// iterations of L's parent.
  Slicer(llvm::Loop &L, const llvm::PHINode *RowCounter,
         llvm::FunctionAnalysisManager &FAM);

  /// V as User sees it; null if it cannot be computed early. If User is in an
  /// inner loop, Turn is the iteration of that loop: 0 or 1.
  const Slice *of(llvm::Value *V, const llvm::BasicBlock *User, unsigned Turn);

  /// The condition for BB to run: null if it always does, nothing if unknown.
  std::optional<const Slice *> guardOf(llvm::BasicBlock *BB, unsigned Turn);

  /// The loop directly inside L that holds BB, if any.
  const llvm::Loop *innerLoopOf(const llvm::BasicBlock *BB) const;

  /// The loop whose later iterations are meant: L or its parent.
  const llvm::Loop &Span;
  /// What each counter in a slice advances by.
  llvm::MapVector<llvm::Value *, const llvm::SCEV *> Steps;

private:
  using Key = std::pair<const llvm::Value *, unsigned>;

  const Slice *keep(Slice S) { return &All.emplace_back(std::move(S)); }
  const Slice *guess(const Slice *S);
  const Slice *ofCounter(llvm::PHINode &Phi);
  const Slice *ofPhi(llvm::PHINode &Phi, unsigned Turn);
  const Slice *ofOperation(llvm::Instruction &I, unsigned Turn);
  void guard(Slice &Trapping, llvm::ArrayRef<const Slice *> Critical,
             unsigned Turn);
  std::optional<const Slice *> guardOfEdge(llvm::BasicBlock *From,
                                           const llvm::BasicBlock *To,
                                           unsigned Turn);

  const llvm::Loop &L;
  const llvm::PHINode *RowCounter;
  llvm::FunctionAnalysisManager &FAM;
  llvm::Function &F;
  std::deque<Slice> All;
  llvm::DenseMap<Key, const Slice *> Values;
  llvm::DenseMap<Key, std::optional<const Slice *>> Guards;
  unsigned Depth = 0;
};

/// Whether any iteration of L may write where Load reads in any other.
bool mayBeOverwritten(const llvm::LoadInst &Load, const llvm::Loop &L,
                      llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
