#include "pass/pipeline/PipelinePass.h"

#include "pass/LoopHints.h"
#include "pass/MachineFile.h"
#include "pass/Versions.h"
#include "pass/pipeline/Probe.h"
#include "pass/pipeline/Remarks.h"
#include "pass/pipeline/Versioning.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;

namespace adapt {
namespace {

/// A walk down a column waits for memory, not for its recurrence, and it is the
/// load that sets the processor's prefetcher going.
bool hasDenseRecurrence(const Body &Loop, const Memory &Accesses) {
  constexpr int64_t Sparsest = 4; // bytes passed for each one stored
  bool Found = false;
  for (const Tie &T : Accesses.plan(Reuse::Stores, Doubt::Check).Forwarded) {
    if (!T.Distance)
      continue;
    const Group &Walk = Loop.Groups[T.From->group()];
    int64_t Stored = 0;
    for (const Access &A : Loop.Accesses)
      Stored += A.isStore() && A.Group == T.From->Group ? A.Size : 0;
    if (Walk.Stride || std::abs(Walk.Step) > Sparsest * Stored)
      return false;
    Found = true;
  }
  return Found;
}

class Pipeliner {
public:
  Pipeliner(const PipelineOptions &Options, std::optional<Machine> Described,
            FunctionAnalysisManager &FAM)
      : Options(Options), UseProbe(!Described),
        Table(Described.value_or(Machine::typicalOutOfOrder())), FAM(FAM),
        Say(Options.Wanted) {}

  bool run(Function &F);

private:
  Probe *probeFor(const Function &F);
  bool run(Loop &L, Probe *Backend, Arithmetic &Rounding);

  const PipelineOptions &Options;
  bool UseProbe;
  Machine Table;
  FunctionAnalysisManager &FAM;
  Remarks Say;
  std::map<std::array<void *, 3>, std::unique_ptr<Probe>> Probes;
};

Probe *Pipeliner::probeFor(const Function &F) {
  auto Key = [&](StringRef Name) {
    return F.getFnAttribute(Name).getRawPointer();
  };
  auto [At, Fresh] = Probes.try_emplace(
      {Key("target-cpu"), Key("tune-cpu"), Key("target-features")});
  if (Fresh && UseProbe)
    At->second = Probe::forInOrderTarget(F);
  return At->second.get();
}

bool Pipeliner::run(Loop &L, Probe *Backend, Arithmetic &Rounding) {
  Function &F = *L.getHeader()->getParent();
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  const auto &TTI = FAM.getResult<TargetIRAnalysis>(F);
  bool Automatic = Options.Wanted == Method::Auto,
       InOrder = Backend || Table.InOrder;
  auto Leave = [&](const Refusal &Why) {
    Say.left(L, Why);
    return false;
  };
  if (isFinished(L) || isLeftOver(L, SE))
    return false;
  if (auto Obstacle = findObstacle(L, SE, Rounding))
    return Leave(*Obstacle);
  if (Automatic && isSanitized(F))
    return Leave({"Sanitized", "a sanitizer instruments it"});
  const Refusal NoRecurrence = {
      "OutOfOrder", "the processor is taken to overlap iterations by itself, "
                    "and no recurrence would gain from registers; name an "
                    "in-order core with -mcpu"};
  if (Automatic && !InOrder && !mayRecurThroughMemory(*L.getHeader()))
    return Leave(NoRecurrence);

  Body Copy(L, SE, TTI);
  Memory Accesses(Copy, FAM.getResult<AAManager>(F));
  if (Automatic && !InOrder && !hasDenseRecurrence(Copy, Accesses))
    return Leave(NoRecurrence);
  Selection Selected =
      Backend ? Backend->select(Copy) : Table.select(Copy, TTI);
  if (Selected.Irregular && Automatic)
    return Leave(
        {"HasBranch",
         "the target needs a branch or a call for one of its operations"});
  if (Selected.Irregular)
    Selected = Table.select(Copy, TTI);
  Nodes Parts(Copy, Selected, TTI);
  if (Parts.All.empty())
    return Leave({"NoGain", "it does nothing but count"});
  Decision Made = planLoop(Copy, Parts, Accesses, Options, InOrder);
  Say.decided(L, Made);
  if (Made.Plan.verdict != ADAPT_TRANSFORM)
    return false;
  addPipeline(*Made.Chosen, Made.Plan, /*Pinned=*/InOrder,
              FAM.getResult<DominatorTreeAnalysis>(F),
              FAM.getResult<LoopAnalysis>(F));
  return true;
}

bool Pipeliner::run(Function &F) {
  if (F.isDeclaration() || F.hasOptNone() || F.size() == 1)
    return false;
  Probe *Backend = probeFor(F);
  // Most functions for most processors end here, before any analysis.
  if (Options.Wanted == Method::Auto && !Backend && !Table.InOrder &&
      none_of(F, mayRecurThroughMemory) &&
      !OptimizationRemarkEmitter::allowExtraAnalysis(F, PipelinePassName))
    return false;
  Arithmetic Rounding(F, FAM);
  bool Changed = false;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (L->isInnermost())
      Changed |= run(*L, Backend, Rounding);
  if (Changed)
    FAM.invalidate(F, PreservedAnalyses::none());
  return Changed;
}

} // namespace

PreservedAnalyses PipelinePass::run(Module &M,
                                    ModuleAnalysisManager &MAM) const {
  if (Options.Unroll > ADAPT_MOST_UNROLL) {
    M.getContext().emitError("adapt: -adapt-unroll must be from 1 to " +
                             Twine(ADAPT_MOST_UNROLL));
    return PreservedAnalyses::all();
  }
  Triple TT = tripleOf(M);
  if (!Options.File->isUsable(M.getContext()) || TT.isNVPTX() ||
      TT.isAMDGPU() || TT.isSPIRV() || TT.isBPF())
    return PreservedAnalyses::all();
  Pipeliner Loops(
      Options, Options.File->Core,
      MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager());
  bool Changed = false;
  for (Function &F : M)
    Changed |= Loops.run(F);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

} // namespace adapt
