// What a loop's metadata and its function's attributes let Adapt do with it.
#ifndef ADAPT_PASS_LOOPHINTS_H
#define ADAPT_PASS_LOOPHINTS_H

#include "pass/Versions.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace adapt {

constexpr const char *PipelinePassName = "adapt-pipeline";
constexpr const char *UnrollPassName = "adapt-unroll";

/// A loop that Adapt has made is not transformed or remarked on again. LLVM
/// passes the mark on to the copies that it makes.
constexpr const char *FinishedMark = "adapt.loop.finished";

inline void markFinished(llvm::Loop &L) {
  llvm::addStringMetadataToLoop(&L, FinishedMark, 1);
}

inline bool isFinished(const llvm::Loop &L) {
  return llvm::getBooleanLoopAttribute(&L, FinishedMark);
}

/// `#pragma clang loop pipeline(disable)`.
inline bool forbidsPipelining(const llvm::Loop &L) {
  return llvm::getBooleanLoopAttribute(&L, "llvm.loop.pipeline.disable") ||
         llvm::hasDisableAllTransformsHint(&L);
}

/// Instrumentation would undo a schedule, and report what is read early.
inline bool isSanitized(const llvm::Function &F) {
  using llvm::Attribute;
  return llvm::any_of(
      std::array{Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
                 Attribute::SanitizeMemory, Attribute::SanitizeMemTag,
                 Attribute::SanitizeThread, SanitizeType,
                 Attribute::SanitizeNumericalStability},
      [&](auto Kind) { return F.hasFnAttribute(Kind); });
}

} // namespace adapt

#endif
