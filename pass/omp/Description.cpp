#include "pass/omp/Description.h"

#include "cost-model/work.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace adapt {

std::vector<Description> describeRegions(const RegionMap &Regions,
                                         const SummaryMap &Summaries) {
  // Without lines, regions are told apart by their order in the function, which
  // is that of their bodies in the module.
  if (Regions.empty())
    return {};
  StringMap<unsigned> Counts;
  DenseMap<const Function *, unsigned> Ordinals;
  for (Function &F : *Regions.front().first->getParent())
    if (Regions.contains(&F))
      Ordinals[&F] = ++Counts[F.getName().split('.').first];

  std::vector<Description> All;
  for (const auto &[Body, Entries] : Regions) {
    Description &About = All.emplace_back();
    About.Block = Entries.front().Call->getParent();
    for (const Entry &E : Entries)
      if (!About.Line && E.Call->getDebugLoc()) {
        About.Location = E.Call->getDebugLoc();
        About.Line = About.Location.getLine();
      }
    About.File = sourceFile(About.Location, *Body->getParent());
    About.Function = sourceName(Body->getName());
    if (!About.Line && Counts[Body->getName().split('.').first] > 1)
      About.Function += " #" + std::to_string(Ordinals[Body]);
    const Summary &Found = Summaries.at(Body);
    About.Effects = adapt_effects_of_region(Found.Effects);
    About.Blocker = Found.obstacle();
    if (Found.Elsewhere)
      About.Pending = Obstacle(ADAPT_UNKNOWN_CALLEE, *Found.Elsewhere);
    if (About.Blocker) {
      About.Blocker->Subject = validText(About.Blocker->Subject);
      About.Blocker->Place = validText(About.Blocker->Place);
    }
  }
  return All;
}

void Description::remarkTransformed(const WorkEstimate &Estimate,
                                    bool HasClone) const {
  OptimizationRemark Remark(OmpPassName, Blocker ? "Foldable" : "Resizable",
                            Location, Block);
  if (Blocker)
    Remark << "foldable region runs its whole team on as many threads as pay "
              "off, since it "
           << Blocker->cause();
  else if (!HasClone)
    Remark << "resizable region gets a team of one or more, chosen per entry";
  else
    Remark << "resizable region has a serial clone, chosen per entry";
  Remark << "; estimated work is " << ore::NV("Work", Estimate.Formula)
         << " at " << ore::NV("WorkPerNanosecond", ADAPT_WORK_PER_NS)
         << " per ns";
  if (!Estimate.Bounded)
    Remark << "; a count (?) is not known on entry, so it starts in parallel";
  if (Pending)
    Remark << "; this depends on its callees in other files";
  Block->getContext().diagnose(Remark);
  if (Pending)
    remarkMissed(Pending->name(), ("region is fixed unless its callees in "
                                   "other files allow otherwise: it " +
                                   Pending->cause() + "; " + Pending->remedy())
                                      .str());
  if (Blocker) {
    OptimizationRemarkAnalysis Advice(OmpPassName, Blocker->name(), Location,
                                      Block);
    Advice << "region has no serial clone: it " << Blocker->cause() << "; "
           << Blocker->remedy();
    Block->getContext().diagnose(Advice);
  }
}

void Description::remarkFixed() const {
  if (Blocker)
    remarkMissed(Blocker->name(), ("fixed region keeps its real team: it " +
                                   Blocker->cause() + "; " + Blocker->remedy())
                                      .str());
}

void Description::remarkMissed(StringRef Name, StringRef Text) const {
  OptimizationRemarkMissed Remark(OmpPassName, Name, Location, Block);
  Remark << Text;
  Block->getContext().diagnose(Remark);
}

} // namespace adapt
