// The plugin's options, and its places in the optimisation pipeline.
#include "pass/Runtime.h"
#include "pass/omp/OmpPass.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace adapt {
namespace {

enum class Switch : uint8_t { On, Off };

cl::opt<Switch> OmpOption("adapt-omp",
                          cl::desc("Adapt OpenMP parallel regions"),
                          cl::init(Switch::On),
                          cl::values(clEnumValN(Switch::On, "on", "(default)"),
                                     clEnumValN(Switch::Off, "off",
                                                "Leave them as they are")));

cl::opt<RuntimeSource>
    RuntimeOption("adapt-runtime",
                  cl::desc("Where the program gets Adapt's runtime"),
                  cl::init(RuntimeSource::Embed),
                  cl::values(clEnumValN(RuntimeSource::Embed, "embed",
                                        "From each object file (default)"),
                             clEnumValN(RuntimeSource::Library, "library",
                                        "From libadapt-rt.a")));

void addOmp(ModulePassManager &Passes, OmpPass::Parts Part) {
  RuntimeNames Names(RuntimeOption);
  Passes.addPass(OmpPass(Part, Names));
  if (Part == OmpPass::Finish)
    Passes.addPass(AddRuntimePass(Names));
}

/// Each file is done when it is compiled, and not again when it is linked.
auto omp(OmpPass::Parts Part) {
  return [Part](ModulePassManager &Passes, OptimizationLevel,
                ThinOrFullLTOPhase Phase) {
    if (OmpOption == Switch::On && Phase != ThinOrFullLTOPhase::ThinLTOPostLink)
      addOmp(Passes, Part);
  };
}

void registerPasses(PassBuilder &PB) {
  PB.registerPipelineEarlySimplificationEPCallback(omp(OmpPass::Judge));
  PB.registerOptimizerEarlyEPCallback(omp(OmpPass::Rewrite));
  PB.registerOptimizerLastEPCallback(omp(OmpPass::Finish));
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "adapt-omp")
          return false;
        for (OmpPass::Parts Part :
             {OmpPass::Judge, OmpPass::Rewrite, OmpPass::Finish})
          addOmp(Passes, Part);
        return true;
      });
}

} // namespace
} // namespace adapt

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Adapt", ADAPT_VERSION,
          adapt::registerPasses};
}
