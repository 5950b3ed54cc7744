// What adapt-unroll and adapt-pipeline say about a loop.
#ifndef ADAPT_PASS_PIPELINE_REMARKS_H
#define ADAPT_PASS_PIPELINE_REMARKS_H

#include "pass/pipeline/Eligibility.h"
#include "pass/pipeline/Planner.h"

#include "llvm/IR/DiagnosticInfo.h"

#include <set>

namespace adapt {

/// LLVM's copies of a loop often get the same remark, which is said once.
class Remarks {
public:
  explicit Remarks(Method Wanted) : Wanted(Wanted) {}

  void left(const llvm::Loop &L, const Refusal &Why);
  void decided(const llvm::Loop &L, const Decision &Made);

private:
  void say(const llvm::Loop &L,
           const llvm::DiagnosticInfoOptimizationBase &Remark);

  Method Wanted;
  std::set<std::pair<const llvm::DILocation *, std::string>> Said;
};

} // namespace adapt

#endif
