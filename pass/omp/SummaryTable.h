// Writes summaries as the constants of runtime/abi.h, for the linker to join.
//
// Each exported function gets a weak, hidden symbol named after it. A caller
// refers only to that symbol, and weakly, so it asks nothing new of the linker
// or the loader.
#ifndef ADAPT_PASS_OMP_SUMMARYTABLE_H
#define ADAPT_PASS_OMP_SUMMARYTABLE_H

#include "pass/Runtime.h"
#include "pass/omp/Effects.h"

namespace adapt {

/// Whether the target can hold summaries.
bool canLinkSummaries(const llvm::Module &M);

class SummaryTable {
public:
  SummaryTable(llvm::Module &M, const SummaryMap &Summaries, RuntimeNames Names)
      : M(M), Summaries(Summaries), Names(Names) {}

  /// Null if the function has no links.
  llvm::GlobalVariable *linksOf(llvm::Function &F);

  /// Adds the exported functions' summaries, and completes all the others.
  void finish();

private:
  struct Row {
    llvm::GlobalVariable *Table;
    llvm::Function *Code;
    llvm::GlobalValue *Symbol; // null for a summary that only this file uses
  };
  llvm::GlobalVariable *exportedFor(llvm::GlobalValue &Symbol);
  llvm::GlobalVariable *declare(llvm::Function &Code, llvm::GlobalValue *Symbol,
                                const llvm::Twine &Name);
  llvm::GlobalVariable *optionalSymbol(const llvm::Twine &Name);
  void define(const Row &Pending);

  llvm::Module &M;
  const SummaryMap &Summaries;
  RuntimeNames Names;
  llvm::DenseMap<const llvm::GlobalValue *, llvm::GlobalVariable *> Private,
      Exported;
  std::vector<Row> Undefined;
};

} // namespace adapt

#endif
