#include "pass/pipeline/PipelinePass.h"

using namespace llvm;

namespace adapt {

PreservedAnalyses PipelinePass::run(Module &, ModuleAnalysisManager &) const {
  return PreservedAnalyses::all();
}

} // namespace adapt
