// Compares a kernel's code for the host with its code for each device.
//
// Macros, variants and flags can make them differ, and each compilation sees
// only its own. Clang compiles for the devices first and embeds the objects in
// the host's module. So the pass leaves a digest of each kernel in a device
// object, as the name of a symbol: that can be found in bitcode, PTX and ELF
// alike.
#ifndef ADAPT_PASS_OFFLOAD_DEVICECODE_H
#define ADAPT_PASS_OFFLOAD_DEVICECODE_H

#include "cost-model/hazard.h"
#include "pass/offload/Digest.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/PassManager.h"

#include <optional>

namespace adapt {

/// On each kernel that has none yet, for the host or a device. The two are
/// alike only before any optimisation. Returns whether there was one.
bool leaveDigests(llvm::Module &M, unsigned Level,
                  llvm::FunctionAnalysisManager &FAM);

class DeviceCode {
public:
  explicit DeviceCode(const llvm::Module &Host);

  std::optional<adapt_hazard> compare(const llvm::Function &Kernel) const;

private:
  struct Image {
    bool LikeHost;
    llvm::StringMap<Digest> Kernels; // by the hash of the name
  };
  llvm::SmallVector<Image, 1> Images;
};

} // namespace adapt

#endif
