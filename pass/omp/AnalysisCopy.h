// A throwaway copy of a region's body in which its constructs and its private
// variables are in plain sight.
#ifndef ADAPT_PASS_OMP_ANALYSISCOPY_H
#define ADAPT_PASS_OMP_ANALYSISCOPY_H

#include "llvm/IR/PassManager.h"

namespace adapt {

using FunctionSet = llvm::SmallPtrSet<const llvm::Function *, 16>;

/// The functions that contain a construct of their caller's team, or call one
/// that does.
FunctionSet findConstructUsers(llvm::Module &M);

class AnalysisCopy {
public:
  AnalysisCopy(llvm::Function &Body, const FunctionSet &ConstructUsers,
               llvm::FunctionAnalysisManager &FAM);
  AnalysisCopy(const AnalysisCopy &) = delete;
  AnalysisCopy &operator=(const AnalysisCopy &) = delete;
  ~AnalysisCopy();

  llvm::Function &function() const { return *Copy; }

private:
  bool inlineCallees(const FunctionSet &ConstructUsers);
  void simplify(bool Canonicalise);

  llvm::Function *Copy;
  llvm::FunctionAnalysisManager &FAM;
  unsigned Inlined = 0;
};

} // namespace adapt

#endif
