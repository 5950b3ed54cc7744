// The front end pushes num_threads and proc_bind to libomp ahead of a region,
// and the next fork consumes them. An entry that does not fork would leave them
// for some other region, so they become operands of the entry instead.
#ifndef ADAPT_PASS_OMP_CLAUSES_H
#define ADAPT_PASS_OMP_CLAUSES_H

#include "pass/omp/Regions.h"

namespace adapt {

class Clauses {
public:
  Clauses(llvm::Module &M, const RegionMap &Regions);

  /// A push that something other than the region's entries might consume. The
  /// region must then be left alone.
  const llvm::CallBase *entangled(const llvm::Function &Body) const {
    return Entangled.lookup(&Body);
  }

  struct Values {
    llvm::Value *Threads, *ProcBind;
  };
  /// Removes the other regions' pushes. The result is by Entry::Call, with 0
  /// for a clause that is absent.
  llvm::DenseMap<llvm::CallBase *, Values> detach();

private:
  struct Push {
    llvm::CallBase *Call;
    llvm::SmallVector<llvm::Function *, 1> Bodies;
    bool Movable;
  };
  Push follow(llvm::CallBase &Call) const;

  const RegionMap &Regions;
  /// From the call that consumes the pushes to its region.
  llvm::DenseMap<const llvm::Instruction *, llvm::Function *> Consumers;
  llvm::SmallVector<Push> Pushes;
  llvm::DenseMap<const llvm::Function *, const llvm::CallBase *> Entangled;
};

} // namespace adapt

#endif
