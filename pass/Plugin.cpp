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

void addRuntime(ModulePassManager &Passes) {
  if (RuntimeOption == RuntimeSource::Embed)
    Passes.addPass(EmbedRuntimePass());
}

void registerPasses(PassBuilder &PB) {
  PB.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &Passes, auto...) {
        if (OmpOption == Switch::On)
          Passes.addPass(JudgePartitionsPass());
      });
  PB.registerOptimizerEarlyEPCallback([](ModulePassManager &Passes, auto...) {
    if (OmpOption == Switch::On)
      Passes.addPass(OmpPass(RuntimeOption));
  });
  PB.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, auto...) { addRuntime(Passes); });
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "adapt-omp")
          return false;
        Passes.addPass(JudgePartitionsPass());
        Passes.addPass(OmpPass(RuntimeOption));
        addRuntime(Passes);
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
