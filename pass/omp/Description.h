// What the user is told about a region, in remarks and in the report.
#ifndef ADAPT_PASS_OMP_DESCRIPTION_H
#define ADAPT_PASS_OMP_DESCRIPTION_H

#include "pass/SourceNames.h"
#include "pass/omp/Effects.h"
#include "pass/omp/WorkEstimate.h"

namespace adapt {

inline constexpr const char *OmpPassName = "adapt-omp";

struct Description {
  std::string File, Function;
  unsigned Line = 0;
  adapt_effects Effects = 0;
  std::optional<Obstacle> Blocker;
  /// A callee in another file, on which the class still depends.
  std::optional<Obstacle> Pending;

  llvm::DebugLoc Location;
  llvm::BasicBlock *Block = nullptr; // of an entry

  void remarkTransformed(const WorkEstimate &Estimate, bool HasClone) const;
  void remarkFixed() const;
  void remarkMissed(llvm::StringRef Name, llvm::StringRef Text) const;
};

/// In the order of Regions.
std::vector<Description> describeRegions(const RegionMap &Regions,
                                         const SummaryMap &Summaries);

} // namespace adapt

#endif
