// Writes summaries as the constants of runtime/abi.h, for the linker to join.
//
// Each exported function gets a hidden symbol named after it. A file that calls
// one defines a weak stand-in, which says "unknown" and loses to the real
// thing.
#ifndef ADAPT_PASS_OMP_SUMMARYTABLE_H
#define ADAPT_PASS_OMP_SUMMARYTABLE_H

#include "pass/Runtime.h"
#include "pass/omp/Effects.h"

namespace adapt {

/// Whether the target has the relocations that summaries need.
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
    llvm::GlobalValue *Symbol; // null for one that only this file uses
    llvm::Function *Code;      // null for a stand-in
    adapt_effects Effects;
    llvm::SmallVector<Summary::Link, 0> Links;
  };
  llvm::GlobalVariable *exportedFor(llvm::GlobalValue &Symbol);
  llvm::GlobalVariable *declare(Row Pending, const llvm::Twine &Name);
  void define(const Row &Pending);

  llvm::Module &M;
  const SummaryMap &Summaries;
  RuntimeNames Names;
  llvm::DenseMap<const llvm::GlobalValue *, llvm::GlobalVariable *> Private,
      Exported;
  std::vector<Row> Undefined;
};

/// The optimiser may have removed the last call to a function that was never
/// meant to exist. A summary must not be what asks the linker for it.
void dropDeadLinks(llvm::Module &M);

} // namespace adapt

#endif
