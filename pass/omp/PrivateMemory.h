// Storage of which each thread has its own copy.
#ifndef ADAPT_PASS_OMP_PRIVATEMEMORY_H
#define ADAPT_PASS_OMP_PRIVATEMEMORY_H

#include "pass/omp/Zones.h"

namespace adapt {

/// Whether every object that the pointer may be based on is private.
bool pointsToPrivate(const llvm::Value *Pointer);

/// Whether the value is a private object that outlives an iteration.
bool isLongLived(const llvm::Value *Object, const Zones &Z);

struct Accesses {
  /// An instruction that does both is in both.
  llvm::SmallVector<llvm::Instruction *> Reads, Writes;
  /// Where the address goes out of sight.
  llvm::Instruction *Escape = nullptr;
  /// Whether the object is one that the compiler made for libomp.
  bool Bookkeeping = false;

  explicit Accesses(llvm::Value &Object);
};

/// A read of the object that may see which iterations its thread ran before.
const llvm::Instruction *findCarriedRead(llvm::Instruction &Object,
                                         const Zones &Z);

} // namespace adapt

#endif
