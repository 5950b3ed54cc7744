// A barrier that stands in for libomp's while a team with short steps lacks
// cores. libomp spins for about 25 us before it yields, which is what each
// barrier costs once the kernel has put two of the threads on one core.
#ifndef ADAPT_MEETING_H
#define ADAPT_MEETING_H

#include "runtime/entry.h"

// Whether all the region's barriers are its own team's, and have no task to
// run.
bool adapt_can_meet(const struct adapt_region *region);

// Forks as the program would.
void adapt_run_with_meetings(const struct adapt_entry *entry);

// Passes a barrier of any real team. The primary thread says whether the one
// after it is to be ours, which it can be in a team forked from here.
void adapt_meet(void *ident, int32_t gtid, bool ours_next);

enum adapt_company {
  ADAPT_COMPANY_UNKNOWN,
  ADAPT_WITH_TEAM,
  ADAPT_WITHOUT_TEAM
};

// Whether another thread of such a team was last seen on the caller's core.
enum adapt_company adapt_company(void);

#endif
