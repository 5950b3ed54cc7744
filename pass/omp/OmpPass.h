// adapt-omp, in three parts.
//
// The first judges each region's partition while it still has the front end's
// shape. The second runs after inlining and before vectorisation: callees are
// then in their simplest form, the parallel version has been optimised exactly
// as in a stock build, and a clone starts from the same arithmetic. The third
// does what would get in the optimiser's way.
#ifndef ADAPT_PASS_OMP_OMPPASS_H
#define ADAPT_PASS_OMP_OMPPASS_H

#include "pass/Runtime.h"

namespace adapt {

class MachineFile;

struct OmpPass : llvm::PassInfoMixin<OmpPass> {
  enum Parts : uint8_t { Judge, Rewrite, Finish };

  OmpPass(Parts Part, RuntimeNames Names, const MachineFile &File)
      : Part(Part), Names(Names), File(&File) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM) const;
  static bool isRequired() { return true; }

private:
  Parts Part;
  RuntimeNames Names;
  const MachineFile *File;
};

} // namespace adapt

#endif
