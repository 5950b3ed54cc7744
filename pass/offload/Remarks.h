// What the user is told about a target region.
#ifndef ADAPT_PASS_OFFLOAD_REMARKS_H
#define ADAPT_PASS_OFFLOAD_REMARKS_H

#include "pass/offload/Hazards.h"

namespace adapt {

/// Formula is the work estimate of a region without a hazard.
void remarkOnTarget(const Launch &L, const MapUse &Use, bool Simple,
                    const std::optional<Hazard> &Found,
                    llvm::StringRef Formula);

void remarkNoRuntime(const Launch &L);

} // namespace adapt

#endif
