// Real teams: what libomp would form, and forming one.
#ifndef ADAPT_TEAM_H
#define ADAPT_TEAM_H

#include "runtime/abi.h"

struct adapt_request {
  uint32_t threads; // that the program asks for; 1 if libomp would serialise
  bool outermost;   // not inside an active team or a `teams` construct
};

// `threads` is as for __adapt_run().
struct adapt_request adapt_requested_team(int32_t threads);

// Whether libomp would form exactly that team, and would serialise any region
// nested in it.
bool adapt_request_is_exact(struct adapt_request request, bool nests);

// For the next fork. Either may be 0.
void adapt_push_clauses(const struct adapt_region *region, int32_t threads,
                        int32_t proc_bind);

// Runs the stock code on a team of libomp's.
void adapt_run_on_team(const struct adapt_region *region, void **args,
                       int32_t threads, int32_t proc_bind);

#endif
