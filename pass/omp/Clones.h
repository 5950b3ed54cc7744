// Copies of a region's body that run on the calling thread and make no call to
// libomp for their constructs.
#ifndef ADAPT_PASS_OMP_CLONES_H
#define ADAPT_PASS_OMP_CLONES_H

#include "pass/Runtime.h"
#include "pass/omp/Effects.h"

namespace adapt {

/// For each captured variable, whether the body alone can reach it while it
/// runs. Ask before any entry is rewritten.
llvm::SmallVector<bool> findExclusiveCaptures(llvm::Function &Body,
                                              llvm::ArrayRef<Entry> Entries,
                                              const Summary &Effects);

/// What the calls had blocked. The vectoriser is still to come. Nothing here
/// unrolls or reassociates, so the arithmetic stays as it is in the original.
void simplifyClone(llvm::Function &F, llvm::FunctionAnalysisManager &FAM);

class Cloner {
public:
  Cloner(const SummaryMap &Summaries, llvm::FunctionAnalysisManager &FAM)
      : Summaries(Summaries), FAM(FAM) {}

  /// What a team of one does. It takes the captured variables only.
  llvm::Function *cloneSerial(llvm::Function &Body,
                              llvm::ArrayRef<bool> Exclusive);

  /// What a whole team does, one thread after another between barriers; null if
  /// the body is not simple enough. It takes a pointer to the team's size, then
  /// the captured variables.
  llvm::Function *cloneSplit(llvm::Function &Body,
                             llvm::ArrayRef<bool> Exclusive,
                             RuntimeNames Names);

  /// Removes the clones that were made only to be estimated.
  void eraseUnused();

private:
  llvm::Function *cloneCallee(llvm::Function &Callee);
  static llvm::Function *copyBody(llvm::Function &Body, bool KeepSecond);
  bool canSplit(llvm::Function &Body) const;
  void adopt(llvm::Function &Clone, const llvm::Twine &Name);
  void makeSerial(llvm::Function &Clone, const llvm::Function &Original);

  const SummaryMap &Summaries;
  llvm::FunctionAnalysisManager &FAM;
  llvm::DenseMap<llvm::Function *, llvm::Function *> Callees;
  llvm::SmallVector<llvm::Function *> Clones;
};

} // namespace adapt

#endif
