// The plugin's options, and its places in the optimisation pipeline.
#include "pass/MachineFile.h"
#include "pass/Runtime.h"
#include "pass/Versions.h"
#include "pass/ahead/AheadPass.h"
#include "pass/offload/OffloadPass.h"
#include "pass/omp/OmpPass.h"
#include "pass/pipeline/PipelinePass.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace adapt {
namespace {

enum class Switch : uint8_t { On, Off };

cl::opt<Switch> OmpOption("adapt-omp",
                          cl::desc("Adapt OpenMP parallel and target regions"),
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

cl::opt<Method> PipelineOption(
    "adapt-pipeline", cl::desc("How to unroll and pipeline loops"),
    cl::init(Method::Auto),
    cl::values(clEnumValN(Method::Auto, "auto", "Where it pays (default)"),
               clEnumValN(Method::Off, "off", "Leave them as they are"),
               clEnumValN(Method::Unroll, "unroll", "Only unroll"),
               clEnumValN(Method::ESL, "esl", "Execute, store, then load"),
               clEnumValN(Method::SEL, "sel", "Store, execute, then load"),
               clEnumValN(Method::Modulo, "modulo", "Modulo schedule")));

cl::opt<unsigned> UnrollOption(
    "adapt-unroll", cl::value_desc("N"),
    cl::desc("Copies of the body in each kernel that Adapt makes"));

cl::opt<std::string> MachineOption(
    "adapt-machine", cl::value_desc("FILE"),
    cl::desc("Optimise for the machine that this file describes"));

/// Read once, since it may be a pipe.
const MachineFile &machineFile() {
  static const MachineFile File(MachineOption);
  return File;
}

void addPipeline(ModulePassManager &Passes, Method Wanted) {
  if (Wanted != Method::Off)
    Passes.addPass(PipelinePass({Wanted, UnrollOption, &machineFile()}));
}

/// A schedule does not survive the optimiser, so under LTO it is made when the
/// program is linked.
void addPipelineLast(ModulePassManager &Passes, OptimizationLevel Level,
                     ThinOrFullLTOPhase Phase) {
  if (Level != OptimizationLevel::O0 &&
      Phase != ThinOrFullLTOPhase::ThinLTOPreLink &&
      Phase != ThinOrFullLTOPhase::FullLTOPreLink)
    addPipeline(Passes, PipelineOption);
}

void addAhead(ModulePassManager &Passes) {
  if (PipelineOption == Method::Auto)
    Passes.addPass(AheadPass(RuntimeNames(RuntimeOption)));
}

void addOmp(ModulePassManager &Passes, OmpPass::Parts Part) {
  Passes.addPass(OmpPass(Part, RuntimeNames(RuntimeOption), machineFile()));
}

void addOffload(ModulePassManager &Passes, OffloadPass::Parts Part,
                OptimizationLevel Level = OptimizationLevel::O2) {
  Passes.addPass(OffloadPass(Part, RuntimeNames(RuntimeOption), machineFile(),
                             Level.getSpeedupLevel()));
}

void addRuntime(ModulePassManager &Passes, bool Final) {
  Passes.addPass(AddRuntimePass(RuntimeNames(RuntimeOption), Final));
}

/// Each file is done when it is compiled, and not again when it is linked.
bool isLinking(ThinOrFullLTOPhase Phase) {
  return Phase == ThinOrFullLTOPhase::ThinLTOPostLink;
}

void atStart(ModulePassManager &Passes, OptimizationLevel Level) {
  if (OmpOption == Switch::On)
    addOffload(Passes, OffloadPass::Digest, Level);
}

void atSimplification(ModulePassManager &Passes, OptimizationLevel,
                      ThinOrFullLTOPhase Phase) {
  if (OmpOption == Switch::Off || isLinking(Phase))
    return;
  addOffload(Passes, OffloadPass::Route);
  addOmp(Passes, OmpPass::Judge);
}

void atEarly(ModulePassManager &Passes, OptimizationLevel Level,
             ThinOrFullLTOPhase Phase) {
  if (isLinking(Phase))
    return;
  if (OmpOption == Switch::On)
    addOmp(Passes, OmpPass::Rewrite);
  if (Level.getSpeedupLevel() > 1)
    addAhead(Passes);
}

void atLast(ModulePassManager &Passes, OptimizationLevel Level,
            ThinOrFullLTOPhase Phase) {
  addPipelineLast(Passes, Level, Phase);
  if (isLinking(Phase))
    return;
  if (OmpOption == Switch::On)
    addOmp(Passes, OmpPass::Finish);
  addRuntime(Passes, Phase == ThinOrFullLTOPhase::None);
}

void registerPasses(PassBuilder &PB) {
  Extensions{atStart, atSimplification, atEarly, atLast}.addTo(PB);
  PB.registerFullLinkTimeOptimizationLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level) {
        addPipelineLast(Passes, Level, ThinOrFullLTOPhase::FullLTOPostLink);
      });
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == "adapt-omp") {
          for (OmpPass::Parts Part :
               {OmpPass::Judge, OmpPass::Rewrite, OmpPass::Finish})
            addOmp(Passes, Part);
        } else if (Name == "adapt-offload") {
          addOffload(Passes, OffloadPass::Digest);
          addOffload(Passes, OffloadPass::Route);
        } else if (Name == "adapt-unroll") {
          addPipeline(Passes, Method::Unroll);
        } else if (Name == "adapt-pipeline") {
          addAhead(Passes);
          addPipeline(Passes, PipelineOption);
        } else {
          return false;
        }
        addRuntime(Passes, /*Final=*/false);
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
