// How many cores the process can use: those in its threads' affinity masks, or
// fewer under a quota.
#ifndef ADAPT_CORES_H
#define ADAPT_CORES_H

#include "cost-model/share/claims.h"

// The mask is read once per scheduler tick, or now if `fresh` and it may have
// shrunk; the quota once a second.
uint32_t adapt_usable_cores(bool fresh);

// Whether the quota allows fewer cores than the masks do.
bool adapt_quota_binds(void);

// Fills in the claim's mask, and its quota as adapt_usable_cores() last read
// it.
void adapt_describe_cores(struct adapt_claim *claim);

#endif
