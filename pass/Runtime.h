// Brings the C runtime into the program, so that the one flag is enough.
//
// The runtime has a part for regions and one for loops. Each module gets a copy
// of the parts that it calls, each in one comdat, and the linker keeps one copy
// per executable or shared object. The names carry a hash of the runtime, so
// objects built by different versions of Adapt each keep the one that they were
// built for.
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

  /// The symbol that the runtime's source calls `__adapt_` Name. Only files
  /// built by the same version, in the same mode, share it.
  std::string of(const llvm::Twine &Name) const;

  /// The variables that runtime/abi.h lists, defined on first use.
  llvm::GlobalVariable *logical(llvm::Module &M) const;
  llvm::GlobalVariable *hook(llvm::Module &M, llvm::StringRef Name) const;
  llvm::GlobalVariable *counter(llvm::Module &M, llvm::StringRef Name) const;

  /// Declare the symbols of the part for loops.
  llvm::GlobalVariable *shortEntries(llvm::Module &M) const;
  llvm::Function *nextChunk(llvm::Module &M) const;

  bool availableFor(const llvm::Module &M) const;

  RuntimeSource Source;
};

bool isRuntime(const llvm::Function &F);
bool isNextChunk(const llvm::Function &F);
/// Whether it stands in for, or brackets, a call to libomptarget.
bool isOffloadEntry(const llvm::Function &F);

/// Zeroed memory for what the runtime knows about one region or loop.
llvm::GlobalVariable *createSite(llvm::Module &M, uint64_t Bytes,
                                 const llvm::Twine &Name);

struct AddRuntimePass : llvm::PassInfoMixin<AddRuntimePass> {
  /// If the module goes straight to the code generator, it can take the runtime
  /// as machine code. LTO does not see the comdats in a module's assembly.
  AddRuntimePass(RuntimeNames Names, bool Final) : Names(Names), Final(Final) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &) const;
  static bool isRequired() { return true; }

private:
  RuntimeNames Names;
  bool Final;
};

} // namespace adapt

#endif
