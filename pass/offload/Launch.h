// The calls that launch target regions, and what the front end passes to them.
#ifndef ADAPT_PASS_OFFLOAD_LAUNCH_H
#define ADAPT_PASS_OFFLOAD_LAUNCH_H

#include "runtime/abi.h"

#include "llvm/IR/Instructions.h"

namespace adapt {

struct Map {
  uint64_t Type;
  /// Null where they cannot be told, as in the task of a `nowait` region.
  llvm::Value *Begin = nullptr, *Size = nullptr;
  llvm::Argument *Parameter = nullptr; // of the kernel
  /// For data that a member of a mapped struct is made to point to: the
  /// struct's parameter and the member's offset.
  std::pair<const llvm::Argument *, int64_t> Holder;
  llvm::StringRef Name; // only with debug information

  bool has(uint64_t Bits) const { return Type & Bits; }
  bool isData() const { return !has(ADAPT_MAP_LITERAL | ADAPT_MAP_ATTACH); }
};

struct Launch {
  llvm::CallBase *Call;
  llvm::StringRef KernelName;
  /// The front end's fallback for the host, or null.
  llvm::Function *Kernel = nullptr;
  llvm::SmallVector<Map> Maps;
  /// Whether Maps is all there is to know: no mapper, and a map for each of the
  /// kernel's parameters.
  bool HasPlainMaps = false;
  bool NamesDevice = false;
};

std::vector<Launch> findLaunches(llvm::Module &M);

/// Whether the function is a target region or was outlined from one.
inline bool isOutlinedFromTarget(const llvm::Function &F) {
  return F.getName().starts_with("__omp_offloading_");
}

} // namespace adapt

#endif
