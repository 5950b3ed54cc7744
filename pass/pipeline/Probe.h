// Asks the target's own back end what a Body costs.
//
// TargetTransformInfo knows too little of latencies, and compiling each
// candidate would take far longer than the rest of the compilation. So one copy
// of the body goes through instruction selection alone, with a line number of
// its own on each instruction, and the scheduling model is read for what comes
// out.
#ifndef ADAPT_PASS_PIPELINE_PROBE_H
#define ADAPT_PASS_PIPELINE_PROBE_H

#include "pass/Versions.h"
#include "pass/pipeline/Body.h"
#include "pass/pipeline/Selection.h"

#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Target/TargetMachine.h"

namespace adapt {

class SelectionReader;

class Probe {
public:
  /// Null unless the function is tuned for a named in-order processor that has
  /// a scheduling model.
  static std::unique_ptr<Probe> forInOrderTarget(const llvm::Function &F);

  Selection select(const Body &Loop);

private:
  void startBackEnd(const llvm::Function &F);

  const llvm::Target *Backend = nullptr;
  std::unique_ptr<CodeGenerator> Machine;
  llvm::legacy::PassManager Passes;
  SelectionReader *Reader = nullptr; // one of those
};

} // namespace adapt

#endif
