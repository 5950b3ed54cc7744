// Brings the C runtime into the program, so that the one flag is enough.
//
// The plugin holds the runtime as bitcode. Each module that calls it gets a
// copy, all in one comdat, and the linker keeps one copy per executable or
// shared object. The names carry a hash of the bitcode, so objects built by
// different versions of Adapt each keep the runtime that they were built for.
#ifndef ADAPT_PASS_RUNTIME_H
#define ADAPT_PASS_RUNTIME_H

#include "llvm/IR/PassManager.h"

namespace adapt {

enum class RuntimeSource : uint8_t { Embed, Library };

inline constexpr llvm::StringLiteral EntryPointPrefix = "__adapt_";
inline constexpr llvm::StringLiteral RunSymbol = "__adapt_run";

bool canEmbedRuntime(const llvm::Module &M);

struct EmbedRuntimePass : llvm::PassInfoMixin<EmbedRuntimePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace adapt

#endif
