// The dependences between a loop's loads and stores, and the loads whose value
// an earlier access already has.
//
// Stores keep their order. So it is enough to tie each load to the last store
// before it and the first store after it that may touch the same bytes. Only
// the first of those ties holds a schedule back, and only it is ever cut by a
// check at run time.
#ifndef ADAPT_PASS_PIPELINE_MEMORY_H
#define ADAPT_PASS_PIPELINE_MEMORY_H

#include "pass/pipeline/Body.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"

namespace adapt {

enum class DependenceClass : uint8_t { Independent, Recurrence, Unknown };

/// Which earlier accesses may stand in for a load.
enum class Reuse : uint8_t { None, Stores, Loads };

/// What to do about a store and a load that may or may not overlap.
enum class Doubt : uint8_t { KeepOrder, Check };

/// `To` comes after what `From` did `Distance` iterations earlier.
struct Tie {
  const Access *From, *To;
  unsigned Distance;
  bool Certain;
};

/// A group of stores that must keep clear of a group of loads. If they are the
/// same, its stride must be long enough.
using OverlapCheck = std::pair<unsigned, unsigned>;

struct MemoryPlan {
  llvm::SmallVector<Tie, 0> Order, Forwarded;
  llvm::SmallSetVector<OverlapCheck, 4> Checks;
  DependenceClass Class = DependenceClass::Independent;
};

class Memory {
public:
  Memory(const Body &Loop, llvm::AAResults &AA);

  MemoryPlan plan(Reuse From, Doubt Unknown) const;

  /// The differences between the starts of two groups with one step, stores
  /// minus loads, at which a load would read what a store wrote up to `Window`
  /// iterations before. Both ends are included.
  static std::pair<int64_t, int64_t>
  harmfulDistances(const Body &Loop, OverlapCheck Check, unsigned Window);

private:
  std::optional<Tie> nearest(const Access &From, const Access &To,
                             Doubt Unknown) const;
  std::optional<Tie> sourceOf(const Access &Load, Reuse From) const;

  const Body &Loop;
  /// By store and load, in different groups.
  llvm::DenseSet<std::pair<const Access *, const Access *>> MayAlias;
};

} // namespace adapt

#endif
