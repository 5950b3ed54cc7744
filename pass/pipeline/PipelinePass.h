// Unrolls and software-pipelines innermost loops.
//
// It runs last, on the loops that the vectoriser and LLVM's unroller have left,
// so a loop that it declines is exactly the stock one. For each loop it
//   1. reads the body as nodes and streams of addresses (Body),
//   2. finds the dependences through memory (Memory),
//   3. times each node on the target (Probe, Machine),
//   4. lets cost-model/pipeline.h choose a kernel for that graph (Graph),
//   5. writes prologue, kernel and epilogue in front of the loop (Expansion).
#ifndef ADAPT_PASS_PIPELINE_PIPELINEPASS_H
#define ADAPT_PASS_PIPELINE_PIPELINEPASS_H

#include "llvm/IR/PassManager.h"

namespace adapt {

class MachineFile;

enum class Method : uint8_t { Auto, Off, Unroll, ESL, SEL, Modulo };

struct PipelineOptions {
  Method Wanted;
  unsigned Unroll; // 0 to choose
  const MachineFile *File;
};

struct PipelinePass : llvm::PassInfoMixin<PipelinePass> {
  explicit PipelinePass(PipelineOptions Options) : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM) const;

private:
  PipelineOptions Options;
};

} // namespace adapt

#endif
