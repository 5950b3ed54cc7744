// Folds a team whose number of real threads can change at any barrier, for
// entries that may last as long as the program.
//
// Every logical thread but the first has a fiber, and the first stays on the
// caller's stack, so libomp's fork is made from a spare one. To regroup, the
// real threads leave the logical ones suspended at a barrier and join; the next
// fork picks them up.
#ifndef ADAPT_REGROUP_H
#define ADAPT_REGROUP_H

#include "cost-model/grouping.h"
#include "runtime/fold.h"

// Both calls are made on the caller's thread.
struct adapt_supervisor {
  // At each barrier and the first loop after it, with its address, and at the
  // start with 0.
  struct adapt_grouping (*review)(struct adapt_supervisor *self,
                                  uintptr_t place, bool is_loop);
  // Outside any team, before each fork. May revise the grouping.
  void (*prepare)(struct adapt_supervisor *self, struct adapt_grouping *next);
};

// Returns false, having run nothing, if there is no memory for stacks.
bool adapt_fold_elastically(const struct adapt_region *region, void **args,
                            uint32_t logical, int32_t proc_bind,
                            struct adapt_supervisor *supervisor);

// The barrier of such a team, for a leader whose ring has arrived. It may
// return on another real thread, whose thread-local addresses differ.
void adapt_meet_and_regroup(struct adapt_logical *leader, void *ident,
                            uintptr_t address);

// For the first thread, at a loop that follows a barrier with no other
// construct between. The other threads of an unforked team are still at that
// barrier.
void adapt_unfold_before_loop(struct adapt_logical *first, uintptr_t address);

#endif
