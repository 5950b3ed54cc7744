#include "pass/omp/OmpPass.h"

#include "pass/omp/Dispatch.h"
#include "pass/omp/KnownCalls.h"
#include "pass/omp/Partition.h"
#include "pass/omp/SerialClone.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace adapt {
namespace {

RegionMap hostRegions(Module &M) {
  return M.getModuleFlag("openmp-device") ? RegionMap() : findRegions(M);
}

FunctionAnalysisManager &functionAnalyses(Module &M,
                                          ModuleAnalysisManager &MAM) {
  return MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
}

/// The front end asks at the top of each function, for the calls that are gone.
void eraseUnusedThreadNumbers(Module &M) {
  if (Function *Query = M.getFunction("__kmpc_global_thread_num"))
    for (User *U : make_early_inc_range(Query->users()))
      if (auto *Call = dyn_cast<CallInst>(U); Call && Call->use_empty())
        Call->eraseFromParent();
}

struct Rewrite {
  Function *Body;
  ArrayRef<Entry> Entries;
  const Description *About;
  SmallVector<bool> Exclusive;
  Dispatcher Route;
  Function *Serial = nullptr;
};

} // namespace

PreservedAnalyses JudgePartitionsPass::run(Module &M,
                                           ModuleAnalysisManager &MAM) {
  RegionMap Regions = hostRegions(M);
  if (Regions.empty())
    return PreservedAnalyses::all();
  FunctionSet ConstructUsers = findConstructUsers(M);
  SmallVector<GlobalValue *> NeverForked;
  for (auto &[Body, Entries] : Regions) {
    if (hasPartitionVerdict(*Body))
      continue;
    judgePartition(*Body, ConstructUsers, functionAnalyses(M, MAM));
    if (all_of(Entries, [](const Entry &E) { return E.Begin; }))
      NeverForked.push_back(Body);
  }
  // Or the optimiser would change their parameters.
  appendToCompilerUsed(M, NeverForked);
  return PreservedAnalyses::none();
}

PreservedAnalyses OmpPass::run(Module &M, ModuleAnalysisManager &MAM) const {
  RegionMap Regions = hostRegions(M);
  if (Regions.empty())
    return PreservedAnalyses::all();
  FunctionAnalysisManager &FAM = functionAnalyses(M, MAM);
  SummaryMap Summaries = summarise(Regions, FAM);
  std::vector<Description> Descriptions = describeRegions(Regions, Summaries);
  if (Source == RuntimeSource::Embed && !canEmbedRuntime(M)) {
    for (const Description &About : Descriptions)
      About.remarkMissed(
          "NoRuntime",
          "region left as it is: the plugin has no runtime for this target; "
          "use -mllvm -adapt-runtime=library and link one built for it");
    return PreservedAnalyses::all();
  }

  Clauses Pushes(M, Regions);
  std::vector<Rewrite> Rewrites;
  for (auto [Region, About] : zip(Regions, Descriptions)) {
    auto &[Body, Entries] = Region;
    if (Pushes.entangled(*Body))
      About.remarkMissed(
          "EntangledClause",
          "region left as it is: its num_threads or proc_bind clause has a "
          "modifier, or could be taken by a call in its if clause; compute the "
          "condition before the region");
    else
      Rewrites.push_back(
          {Body, Entries, &About,
           findExclusiveCaptures(*Body, Entries, Summaries.at(Body)),
           Dispatcher(*Body, Entries)});
  }

  // Entries first: a clone has to enter its nested regions through their
  // dispatchers.
  auto Pushed = Pushes.detach();
  for (const Rewrite &R : Rewrites)
    for (const Entry &E : R.Entries) {
      FAM.invalidate(*E.Call->getFunction(), PreservedAnalyses::none());
      R.Route.replace(E, Pushed.at(E.Call));
    }
  eraseUnusedThreadNumbers(M);
  SerialCloner Cloner(Summaries, FAM);
  for (Rewrite &R : Rewrites)
    if (!R.About->Blocker)
      R.Serial = Cloner.cloneBody(*R.Body, R.Exclusive);
  for (const Rewrite &R : Rewrites) {
    WorkEstimate Estimate = R.Route.define(*R.About, R.Serial, FAM);
    if (R.Serial)
      R.About->remarkTransformed(Estimate);
    else
      R.About->remarkBlocked();
  }
  return PreservedAnalyses::none();
}

} // namespace adapt
