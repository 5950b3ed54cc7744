// adapt-offload: lets the runtime run a target region on the host.
//
// Its first part leaves digests of the kernels, for the host and for each
// device (DeviceCode.h). The second routes the host's launches. It runs while
// kernels have the front end's shape, and ahead of adapt-omp, which takes on
// the regions of the host versions.
#ifndef ADAPT_PASS_OFFLOAD_OFFLOADPASS_H
#define ADAPT_PASS_OFFLOAD_OFFLOADPASS_H

#include "pass/Runtime.h"

namespace adapt {

class MachineFile;

struct OffloadPass : llvm::PassInfoMixin<OffloadPass> {
  enum Parts : uint8_t { Digest, Route };

  OffloadPass(Parts Part, RuntimeNames Names, const MachineFile &File,
              unsigned Level)
      : Part(Part), Names(Names), File(&File), Level(Level) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM) const;
  static bool isRequired() { return true; }

private:
  Parts Part;
  RuntimeNames Names;
  const MachineFile *File;
  unsigned Level; // of optimisation
};

} // namespace adapt

#endif
