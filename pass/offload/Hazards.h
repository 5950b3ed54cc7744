// Proves that the program cannot tell whether the host ran a target region.
//
// The host works on the program's own data where a device has copies. That
// comes to the same if every access is to a map or to private storage, and all
// that is written is copied back. What a `from` map leaves unwritten is
// indeterminate under stock. The runtime checks that no copy exists already.
#ifndef ADAPT_PASS_OFFLOAD_HAZARDS_H
#define ADAPT_PASS_OFFLOAD_HAZARDS_H

#include "pass/offload/DeviceCode.h"
#include "pass/offload/Launch.h"
#include "pass/offload/PlainCopy.h"

namespace adapt {

struct Hazard {
  adapt_hazard Kind;
  std::string Subject; // a callee or a variable, if it has a name

  Hazard(adapt_hazard Kind, llvm::StringRef Subject = "")
      : Kind(Kind), Subject(Subject) {}
  std::string cause() const;
};

/// Sets with a bit for each of the first 64 maps.
struct MapUse {
  uint64_t Written = 0, InLoop = 0;
  /// The first that the accesses show.
  std::optional<Hazard> Found;
};

MapUse findMapUse(const Launch &L, const PlainCopy &Copy,
                  llvm::FunctionAnalysisManager &FAM);

/// Use is that of the kernel, if there is one.
std::optional<Hazard> findHazard(const Launch &L, const MapUse &Use,
                                 const DeviceCode &Devices,
                                 llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
