// Divides a region's blocks by who runs them. Blocks in no zone are replicated:
// every thread runs them.
#ifndef ADAPT_PASS_OMP_ZONES_H
#define ADAPT_PASS_OMP_ZONES_H

#include "pass/omp/KnownCalls.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

#include <deque>

namespace adapt {

struct Zone {
  enum Kinds : uint8_t {
    Loop,    // a worksharing loop or sections: each iteration runs once
    Once,    // single, master or masked
    Last,    // run by the thread that had a loop's last iteration
    Combine, // each thread merges its part of a reduction
  } Kind;
  /// The call that opens it; for Last, that of its loop.
  llvm::CallBase *Start;
  /// The same for a loop, for any copy of it, and for its Last zone.
  const llvm::Value *Construct;
  /// The loops that the compiler made to walk chunks and iterations, outermost
  /// first.
  llvm::SmallVector<llvm::Loop *, 2> Drivers;
  /// The drivers' counters, and what their exits are computed from.
  llvm::SmallPtrSet<const llvm::Value *, 16> Control;

  /// Whether one thread that runs every iteration in order reads, from private
  /// storage that started out undefined, only what some real thread could.
  bool keepsLatestWrite() const {
    return Kind != Loop || scheduleOf(*Start) != Schedule::RoundRobin;
  }
};

class Zones {
public:
  explicit Zones(llvm::Function &F);

  Zone *of(const llvm::BasicBlock *BB) const { return Map.lookup(BB); }
  Zone *of(const llvm::Instruction *I) const { return of(I->getParent()); }
  /// Whether the block runs once in all, and not once per thread.
  bool isShared(const llvm::BasicBlock *BB) const {
    return of(BB) && of(BB)->Kind != Zone::Combine;
  }
  /// Whether every path from the block ends the program or throws.
  bool isDoomed(const llvm::BasicBlock *BB) const {
    return Doomed.contains(BB);
  }
  /// Whether the value is a variable's state at the start of an iteration.
  bool isCarried(const llvm::Value *V) const;

  llvm::DominatorTree DT;
  llvm::LoopInfo LI;
  /// A construct that does not have the expected shape, if there is one.
  const llvm::Instruction *Irregular = nullptr;

private:
  Zone &open(Zone::Kinds Kind, llvm::CallBase &Start,
             const llvm::Value *Construct = nullptr);
  void claim(llvm::BasicBlock *BB, Zone &Z);
  void addLoop(llvm::CallBase &Init);
  void addGuarded(llvm::Instruction &Token, Zone &Z);
  void addCombine(llvm::CallBase &Reduce);
  void addErrorPaths(llvm::Function &F);

  std::deque<Zone> All;
  llvm::DenseMap<const llvm::BasicBlock *, Zone *> Map;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 8> Doomed;
};

/// The blocks from which every path reaches `unreachable` without passing a
/// construct.
void findDoomedBlocks(const llvm::Function &F,
                      llvm::SmallPtrSetImpl<const llvm::BasicBlock *> &Doomed);

} // namespace adapt

#endif
