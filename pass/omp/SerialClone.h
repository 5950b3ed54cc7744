// Copies a region's body as the plain code that a team of one would run.
#ifndef ADAPT_PASS_OMP_SERIALCLONE_H
#define ADAPT_PASS_OMP_SERIALCLONE_H

#include "pass/omp/Effects.h"

namespace adapt {

/// For each captured variable, whether the body alone can reach it while it
/// runs. Ask before any entry is rewritten.
llvm::SmallVector<bool> findExclusiveCaptures(llvm::Function &Body,
                                              llvm::ArrayRef<Entry> Entries,
                                              const Summary &Effects);

class SerialCloner {
public:
  SerialCloner(const SummaryMap &Summaries, llvm::FunctionAnalysisManager &FAM)
      : Summaries(Summaries), FAM(FAM) {}

  /// The clone takes the captured variables only.
  llvm::Function *cloneBody(llvm::Function &Body,
                            llvm::ArrayRef<bool> Exclusive);

  /// Removes the clones that were made only to be estimated.
  void eraseUnused();

private:
  llvm::Function *cloneCallee(llvm::Function &Callee);
  void finish(llvm::Function &Clone, const llvm::Function &Original);

  const SummaryMap &Summaries;
  llvm::FunctionAnalysisManager &FAM;
  llvm::DenseMap<llvm::Function *, llvm::Function *> Callees;
  llvm::SmallVector<llvm::Function *> Clones;
};

/// If the value only hides another from the optimiser, that other.
llvm::Value *hiddenValue(llvm::Value *V);

} // namespace adapt

#endif
