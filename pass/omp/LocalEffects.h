// What a function's own instructions can observe of the thread, and what they
// call.
#ifndef ADAPT_PASS_OMP_LOCALEFFECTS_H
#define ADAPT_PASS_OMP_LOCALEFFECTS_H

#include "cost-model/effects.h"
#include "pass/omp/KnownCalls.h"
#include "pass/omp/Regions.h"

#include "llvm/IR/PassManager.h"

namespace adapt {

struct LocalEffects {
  struct Call {
    llvm::CallBase *Site;
    llvm::Function *Callee; // a declaration if Bits has ADAPT_CALL_ELSEWHERE
    unsigned Bits;
    /// Whether Site only passes the callee on, so that a clone cannot replace
    /// it.
    bool Passed;
  };
  llvm::SmallVector<Call> Calls;
  llvm::SmallVector<std::pair<llvm::Instruction *, adapt_effects>> Events;
  uint64_t FrameBytes = 0;
  bool Locks = false;
};

class EffectScanner {
public:
  /// If Linkable, a function in another file may turn out to have a summary.
  EffectScanner(llvm::Module &M, const RegionMap &Regions, bool Linkable,
                llvm::FunctionAnalysisManager &FAM);

  LocalEffects scan(llvm::Function &F);

  /// Whether the function calls a pointer that it is given. Its callers answer
  /// for what they pass.
  bool callsParameter(const llvm::Function &F) const {
    return any_of(F.args(),
                  [&](auto &Param) { return Called.contains(&Param); });
  }

private:
  adapt_effects scanCall(llvm::CallBase &Call, bool Doomed,
                         LocalEffects &Found);
  adapt_effects scanKnownCall(llvm::CallBase &Call, Role R, bool Doomed,
                              LocalEffects &Found);
  adapt_effects follow(llvm::Value *Pointer, llvm::CallBase &Site,
                       unsigned Bits, LocalEffects &Found);
  bool mayHaveSummary(const llvm::Function &F, llvm::Function &Caller) const;

  llvm::FunctionAnalysisManager &FAM;
  bool Linkable, HasDerivedTypes;
  llvm::SmallPtrSet<const llvm::Value *, 16> Brackets, Called;
};

/// Whether the instruction may see another thread's progress by itself.
bool readsOtherThreads(const llvm::Instruction &I);

} // namespace adapt

#endif
