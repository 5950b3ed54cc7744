// Runs a team of logical threads on fewer real ones.
//
// The region's own machine code runs once for each logical thread, with
// libomp's constructs and queries answered by constructs.c. If it never has to
// wait, a real thread simply calls it for one logical thread after another, and
// then takes over those that a busier one has not begun. Otherwise each real
// thread has a ring of fibers, and a barrier is one trip around the ring.
#ifndef ADAPT_FOLD_H
#define ADAPT_FOLD_H

#include "runtime/abi.h"
#include "runtime/counter.h"
#include "runtime/fiber.h"

#include <pthread.h>

// Larger teams are left to libomp.
#define ADAPT_MOST_LOGICAL 1024

struct adapt_team {
  const struct adapt_region *region;
  void **args;
  uint32_t size;
  bool forked, interleaved;
  bool elastic;                       // run by regroup.h
  const struct adapt_logical *parent; // if this team is nested in a folded one
  struct adapt_stacks *stacks;        // null if no thread waits
  _Atomic bool *begun;                // by thread, where they can be taken over
  void **partials;                    // by thread, during a reduction
  void *broadcast;
  pthread_mutex_t combining;
  struct adapt_count *count; // of the primary thread, or null
  int32_t primary;           // its gtid
};

struct adapt_logical {
  void (*const *calls)(void); // in the order of ADAPT_FOLDED_CALLS
  struct adapt_team *team;
  int32_t number, gtid;
  // The first on its real thread, for which it speaks to libomp.
  bool leads;
  // What is left of a loop that is handed out by dispatch_next.
  struct {
    bool in_libomp;
    uint64_t base, iterations, first, count, stride;
  } loop;
  struct adapt_logical *next;
  struct adapt_fiber fiber;
  // In an elastic team: where its real thread left off, and how many barriers
  // it has led through since.
  const struct adapt_fiber *home;
  uint64_t barriers;
  bool after_barrier; // for its first thread, until the next construct
};

extern thread_local struct adapt_logical *__adapt_logical
    __attribute__((visibility("hidden")));

extern void (*const adapt_folded_calls[])(void);

static inline void adapt_set_up_logical(struct adapt_logical *self,
                                        struct adapt_team *team,
                                        uint32_t number, int32_t gtid,
                                        bool leads) {
  self->calls = adapt_folded_calls;
  self->team = team;
  self->number = (int32_t)number;
  self->gtid = gtid;
  self->leads = leads;
  self->next = self;
  self->after_barrier = false;
}

// A thread with a fiber lies at the top of its own stack.
static inline struct adapt_logical *
adapt_logical_on_stack(const struct adapt_team *team, uint32_t number) {
  return (struct adapt_logical *)(adapt_stack_top(team->stacks, number) -
                                  (sizeof(struct adapt_logical) + 63) / 64 *
                                      64);
}

static inline void adapt_run_body(struct adapt_logical *self) {
  int32_t gtid = self->gtid, number = self->number;
  self->team->region->body(&gtid, &number, self->team->args);
}

// Starts or stops the team's count, if it is of this real thread.
static inline void adapt_set_counting(const struct adapt_logical *self,
                                      bool on) {
  if (self->team->count && self->gtid == self->team->primary)
    (on ? adapt_resume_count : adapt_pause_count)(self->team->count);
}

// Lets the real thread's other logical threads catch up.
static inline void adapt_pass_turn(struct adapt_logical *self) {
  if (self->next == self)
    return;
  __adapt_logical = self->next;
  adapt_switch_fiber(&self->fiber, &self->next->fiber);
}

struct adapt_folding {
  uint32_t logical, real;
  bool waits;      // at a barrier, or for its own stack
  bool long_entry; // balance then matters more than locality
  int32_t proc_bind;
  struct adapt_count *count;
};

// Returns false, having run nothing, if there is no memory for stacks.
bool adapt_fold(const struct adapt_region *region, void **args,
                struct adapt_folding how);

#endif
