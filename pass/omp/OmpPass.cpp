#include "pass/omp/OmpPass.h"

#include "pass/MachineFile.h"
#include "pass/omp/ChunkedLoops.h"
#include "pass/omp/Clones.h"
#include "pass/omp/Dispatch.h"
#include "pass/omp/FoldedCalls.h"
#include "pass/omp/LoopAlignment.h"
#include "pass/omp/Partition.h"
#include "pass/omp/SummaryTable.h"
#include "pass/omp/Yielding.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace adapt {
namespace {

/// On a module that has been through all three parts.
constexpr StringLiteral DoneMarker = "adapt.omp";

/// Above this, a foldable region is not copied just to be estimated.
constexpr unsigned LargestEstimated = 4000;

/// Above this, an entry takes too long to notice the calls that a serial clone
/// saves, and the clone would double the time to compile the region.
constexpr unsigned LargestSerial = 250;

void judgePartitions(Module &M, const RegionMap &Regions,
                     FunctionAnalysisManager &FAM) {
  FunctionSet ConstructUsers = findConstructUsers(M);
  SmallVector<GlobalValue *> Pinned;
  for (const auto &[Body, Entries] : Regions) {
    judgePartition(*Body, ConstructUsers, FAM);
    if (any_of(Entries, [](const Entry &E) { return E.Begin; }))
      Pinned.push_back(Body);
  }
  // If an `if` clause turns out to be always false, the optimiser would
  // otherwise change the body's parameters.
  appendToCompilerUsed(M, Pinned);
}

Constant *emitCalibration(Module &M, const adapt_calibration &Measured) {
  LLVMContext &Context = M.getContext();
  Constant *Value = ConstantStruct::getAnon(
      {ConstantDataArray::get(Context, Measured.counter),
       ConstantInt::get(Type::getInt64Ty(Context), Measured.teams),
       ConstantDataArray::get(
           Context, ArrayRef(reinterpret_cast<const uint64_t *>(Measured.team),
                             Measured.teams * sizeof *Measured.team /
                                 sizeof(uint64_t)))});
  auto *Variable = cast<GlobalVariable>(
      M.getOrInsertGlobal("adapt.calibration", Value->getType()));
  Variable->setInitializer(Value);
  Variable->setConstant(true);
  Variable->setLinkage(GlobalValue::PrivateLinkage);
  return Variable;
}

struct RegionRewrite {
  Function *Body;
  ArrayRef<Entry> Entries;
  const Description *About;
  SmallVector<bool> Exclusive;
  Dispatcher Route;
  Dispatcher::Parts Parts;
};

void rewriteRegions(Module &M, const RegionMap &Regions, Clauses &Pushes,
                    const SummaryMap &Summaries, SummaryTable &Table,
                    RuntimeNames Names, const MachineFile &File,
                    FunctionAnalysisManager &FAM) {
  std::vector<Description> Descriptions = describeRegions(Regions, Summaries);
  std::vector<RegionRewrite> Rewrites;
  for (auto [Region, About] : zip(Regions, Descriptions)) {
    const auto &[Body, Entries] = Region;
    if (Pushes.entangled(*Body))
      About.remarkMissed(
          "EntangledClause",
          "region left as it is: its num_threads or proc_bind clause has a "
          "modifier, or could be taken by a call in its if clause; drop the "
          "modifier, or compute the condition before the region");
    else
      Rewrites.push_back(
          {Body,
           Entries,
           &About,
           findExclusiveCaptures(*Body, Entries, Summaries.at(Body)),
           Dispatcher(*Body, Entries, Names),
           {}});
  }

  // Entries first: a clone has to enter its nested regions through their
  // dispatchers.
  auto Pushed = Pushes.detach();
  for (const RegionRewrite &R : Rewrites)
    for (const Entry &E : R.Entries) {
      FAM.invalidate(*E.Call->getFunction(), PreservedAnalyses::none());
      R.Route.replace(E, Pushed.at(E.Call));
    }
  guardUnusedThreadNumbers(M, Regions, Names, FAM);

  Cloner Copies(Summaries, FAM);
  Constant *Calibration =
      File.Teams ? emitCalibration(M, *File.Teams) : nullptr;
  for (RegionRewrite &R : Rewrites) {
    adapt_effects Effects = R.About->Effects;
    bool Runnable =
        !R.About->Blocker && !(Effects & ADAPT_BIT(ADAPT_NEEDS_TEAM));
    bool Adaptable = adapt_classify(Effects) != ADAPT_FIXED ||
                     adapt_resizable_if_dynamic(Effects);
    if (Runnable || (Adaptable && !R.Body->hasOptNone() &&
                     R.Body->getInstructionCount() <= LargestEstimated))
      R.Parts.Estimated = Copies.cloneSerial(*R.Body, R.Exclusive);
    if (Runnable &&
        (R.Parts.Estimated->getInstructionCount() <= LargestSerial ||
         !adapt_runs_alone(Effects)))
      R.Parts.Serial = R.Parts.Estimated;
    if (adapt_classify(Effects) == ADAPT_FOLDABLE)
      R.Parts.Split = Copies.cloneSplit(*R.Body, R.Exclusive, Names);
    R.Parts.Calibration = Calibration;
    R.Parts.Summary = Table.linksOf(*R.Body);
  }
  for (const RegionRewrite &R : Rewrites) {
    WorkEstimate Estimate = R.Route.define(*R.About, R.Parts, File.Costs, FAM);
    if (adapt_classify(R.About->Effects) == ADAPT_FIXED)
      R.About->remarkFixed();
    else
      R.About->remarkTransformed(Estimate, R.Parts.Serial);
  }
  Copies.eraseUnused();
}

void rewrite(Module &M, const RegionMap &Regions, RuntimeNames Names,
             const MachineFile &File, FunctionAnalysisManager &FAM) {
  Clauses Pushes(M, Regions);
  SummaryMap Summaries =
      summarise(M, Regions, Pushes, canLinkSummaries(M), FAM);
  if (!Names.availableFor(M)) {
    for (const Description &About : describeRegions(Regions, Summaries))
      About.remarkMissed(
          "NoRuntime",
          "region left as it is: the plugin has no runtime for this target; "
          "use -mllvm -adapt-runtime=library and link one built for it");
    return;
  }
  SummaryTable Table(M, Summaries, Names);
  announceTraits(M, Names);
  if (!Regions.empty())
    rewriteRegions(M, Regions, Pushes, Summaries, Table, Names, File, FAM);
  if (M.getModuleFlag("openmp"))
    for (Function &F : M)
      if (auto Known = Summaries.find(&F);
          Known != Summaries.end() && Known->second.has(ADAPT_MAY_WAIT))
        yieldInSpinLoops(F, Names, FAM);
  localiseInlineCallees(M, Summaries);
  announceTeams(M, Names);
  Table.finish();
}

} // namespace

PreservedAnalyses OmpPass::run(Module &M, ModuleAnalysisManager &MAM) const {
  if (!File->isUsable(M.getContext()) || M.getModuleFlag("openmp-device") ||
      M.getNamedMetadata(DoneMarker))
    return PreservedAnalyses::all();
  FunctionAnalysisManager &FAM =
      MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  if (Part == Finish) {
    if (!Names.availableFor(M))
      return PreservedAnalyses::all();
    M.getOrInsertNamedMetadata(DoneMarker);
    // Clones keep their original's verdict.
    for (Function &F : M)
      if (wasJudged(F))
        alignShortLoops(F, FAM);
    redirectToLogicalThread(M, Names);
    return PreservedAnalyses::none();
  }
  if (Part == Rewrite)
    removeFromUsedLists(M, [](Constant *C) {
      return isa<Function>(C) && wasJudged(*cast<Function>(C));
    });
  bool Changed = Part == Judge && dropFalseParallelism(M);
  RegionMap Regions = findRegions(M);
  if (Regions.empty() && (Part == Judge || !Names.availableFor(M)))
    return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  if (Part == Judge)
    judgePartitions(M, Regions, FAM);
  else
    rewrite(M, Regions, Names, *File, FAM);
  return PreservedAnalyses::none();
}

} // namespace adapt
