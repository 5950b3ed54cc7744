// What adapt-unroll and adapt-pipeline say about a loop.
#ifndef ADAPT_PASS_PIPELINE_REMARKS_H
#define ADAPT_PASS_PIPELINE_REMARKS_H

#include "pass/pipeline/Eligibility.h"
#include "pass/pipeline/Planner.h"

namespace adapt {

void remarkLeft(const llvm::Loop &L, const Refusal &Why, Method Wanted);
void remarkDecision(const llvm::Loop &L, const Decision &Made, Method Wanted);

} // namespace adapt

#endif
