// Brings the C runtime into the program, so that the one flag is enough.
//
// The plugin holds the runtime as bitcode. Each module that calls it gets a
// copy, all in one comdat, and the linker keeps one copy per executable or
// shared object. The names carry a hash of the bitcode, so objects built by
// different versions of Adapt each keep the runtime that they were built for.
#ifndef ADAPT_PASS_RUNTIME_H
#define ADAPT_PASS_RUNTIME_H

#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/PassManager.h"

namespace adapt {

enum class RuntimeSource : uint8_t { Embed, Library };

/// The symbols that compiled code and the runtime share.
class RuntimeNames {
public:
  explicit RuntimeNames(RuntimeSource Source) : Source(Source) {}

  /// The symbol that the runtime's source calls `__adapt_` Name.
  std::string of(const llvm::Twine &Name) const;
  /// A name that only files built by this very plugin, in the same mode, share.
  std::string versioned(const llvm::Twine &Name) const;

  /// The variables that runtime/abi.h lists, defined on first use.
  llvm::GlobalVariable *logical(llvm::Module &M) const;
  llvm::GlobalVariable *counter(llvm::Module &M, llvm::StringRef Name) const;

  bool availableFor(const llvm::Module &M) const;

  RuntimeSource Source;
};

struct AddRuntimePass : llvm::PassInfoMixin<AddRuntimePass> {
  explicit AddRuntimePass(RuntimeNames Names) : Names(Names) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &) const;
  static bool isRequired() { return true; }

private:
  RuntimeNames Names;
};

} // namespace adapt

#endif
