// A throwaway copy of a kernel as one thread would run it, with its teams,
// regions and callees inlined, so that each access shows which map it is to.
#ifndef ADAPT_PASS_OFFLOAD_PLAINCOPY_H
#define ADAPT_PASS_OFFLOAD_PLAINCOPY_H

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/PassManager.h"

namespace adapt {

/// The body of the `teams` construct that the call runs, if it does.
llvm::Function *teamsBodyOf(const llvm::CallBase &Call);

/// With -g the front end wraps each outlined function of a target region in
/// another. This puts the two together again.
void mergeDebugWrappers(llvm::Module &M, llvm::FunctionAnalysisManager &FAM);

/// Makes the function's `distribute` loops worksharing loops.
void shareAmongThreads(llvm::Function &TeamsBody);

/// Replaces a fork of teams or threads by a call that runs Body as the only
/// one.
llvm::CallInst *callAlone(llvm::CallBase &Fork, llvm::Function &Body);

/// The same, with the constructs lowered and the body inlined.
void inlineAlone(llvm::CallBase &Fork, llvm::Function &Body,
                 llvm::FunctionAnalysisManager &FAM);

void eraseCopy(llvm::Function &Copy, llvm::FunctionAnalysisManager &FAM);

class PlainCopy {
public:
  PlainCopy(llvm::Function &Kernel, llvm::FunctionAnalysisManager &FAM);
  PlainCopy(const PlainCopy &) = delete;
  PlainCopy &operator=(const PlainCopy &) = delete;
  ~PlainCopy() { eraseCopy(*Copy, FAM); }

  llvm::Function &function() const { return *Copy; }

  /// Whether it is data-parallel, with no branch on which threads could part.
  bool isSimple() const;

  bool hasRegion() const { return HasRegion; }

private:
  llvm::Function *Copy;
  llvm::FunctionAnalysisManager &FAM;
  bool HasTeams = false, HasRegion = false;
};

} // namespace adapt

#endif
