// Folds a team whose number of real threads can change at any barrier, for
// entries that may last as long as the program.
//
// Every logical thread but the first has a fiber, and the first stays on the
// caller's stack, so libomp's fork is made from a spare one. To regroup, the
// real threads leave the logical ones suspended at a barrier and join; the next
// fork picks them up.
#ifndef ADAPT_REGROUP_H
#define ADAPT_REGROUP_H

#include "runtime/fold.h"

struct adapt_grouping {
  uint32_t real;
  bool sleeps; // at barriers, in place of spinning
};

// Both calls are made on the caller's thread.
struct adapt_supervisor {
  // At the start and then once per scheduler tick, or at every barrier if
  // `eager`, with the barriers that have passed since.
  struct adapt_grouping (*review)(struct adapt_supervisor *self,
                                  uint32_t barriers);
  // Outside any team, before each fork. May revise the grouping.
  void (*prepare)(struct adapt_supervisor *self, struct adapt_grouping *next);
  bool eager;
};

// Returns false, having run nothing, if there is no memory for stacks.
bool adapt_fold_elastically(const struct adapt_region *region, void **args,
                            uint32_t logical, int32_t proc_bind,
                            struct adapt_supervisor *supervisor);

// The barrier of such a team, for a leader whose ring has arrived. It may
// return on another real thread, whose thread-local addresses differ.
void adapt_meet_and_regroup(struct adapt_logical *leader, void *ident);

#endif
