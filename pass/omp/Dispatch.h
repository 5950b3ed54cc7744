// Routes a region's entries through one function, which runs tiny ones itself
// and hands the rest to the runtime (runtime/abi.h).
#ifndef ADAPT_PASS_OMP_DISPATCH_H
#define ADAPT_PASS_OMP_DISPATCH_H

#include "pass/Runtime.h"
#include "pass/omp/Clauses.h"
#include "pass/omp/Description.h"
#include "pass/omp/WorkEstimate.h"

namespace adapt {

class Dispatcher {
public:
  /// Copies what it needs of the entries. The function gets its body from
  /// define(), so that clones made in between can call it.
  Dispatcher(llvm::Function &Body, llvm::ArrayRef<Entry> Entries,
             RuntimeNames Names);

  void replace(const Entry &E, Clauses::Values Pushed) const;

  struct Parts {
    llvm::Function *Estimated = nullptr; // a clone to take the work from
    llvm::Function *Serial = nullptr;    // a clone to run
    llvm::Function *Split = nullptr;
    llvm::Constant *Summary = nullptr, *Calibration = nullptr;
  };
  WorkEstimate define(const Description &About, const Parts &Given,
                      const adapt_operation_costs &Costs,
                      llvm::FunctionAnalysisManager &FAM) const;

private:
  llvm::Function *createFunction(llvm::StringRef Suffix,
                                 llvm::ArrayRef<llvm::Type *> Params) const;
  llvm::SmallVector<llvm::Value *> unpack(llvm::IRBuilderBase &B,
                                          llvm::Value *Words) const;
  llvm::Function *createThunk(llvm::Function &Callee,
                              llvm::StringRef Suffix) const;
  llvm::Function *createForkThunk(const llvm::CallBase &Fork) const;
  llvm::Constant *describe(const Description &About, llvm::Constant *Site,
                           const Parts &Given,
                           const WorkEstimate &Estimate) const;

  RuntimeNames Names;
  llvm::Function *Body;
  llvm::Constant *Ident;
  llvm::SmallVector<llvm::Type *> Captures;
  llvm::Function *ForkThunk = nullptr, *Main = nullptr;
};

/// The front end asks for the thread's number at the top of each function, for
/// calls that are now gone. The first such query also starts libomp, which
/// reads the environment and starts a tool, so it has to stay until then.
void guardUnusedThreadNumbers(llvm::Module &M, const RegionMap &Regions,
                              RuntimeNames Names,
                              llvm::FunctionAnalysisManager &FAM);

} // namespace adapt

#endif
