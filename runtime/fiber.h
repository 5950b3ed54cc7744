// Stacks for logical threads that meet at barriers, and the switch between
// them.
#ifndef ADAPT_FIBER_H
#define ADAPT_FIBER_H

#include <stddef.h>
#include <stdint.h>

struct adapt_fiber {
  void *stack, *frame, *resume;
};

// One stack for each logical thread of a team, as large as a worker's.
struct adapt_stacks {
  uint32_t count;
  size_t size; // of each, with its guard page
};

// False under a sanitizer or a shadow stack, which would have to be told of
// each switch, and on processors for which there is no switch.
bool adapt_fibers_work(void);

// Null if there is no memory. Returned stacks are kept for the next team.
struct adapt_stacks *adapt_borrow_stacks(int32_t gtid, uint32_t count);
void adapt_return_stacks(int32_t gtid, struct adapt_stacks *stacks);

// Aligned to 64 bytes. The tops are staggered, or they would all compete for
// the same sets of the cache.
static inline char *adapt_stack_top(struct adapt_stacks *stacks,
                                    uint32_t index) {
  return (char *)stacks + (index + 1) * stacks->size -
         (size_t)(index % 32) * 448;
}

// `start` must not return.
static inline struct adapt_fiber adapt_new_fiber(void *top,
                                                 void (*start)(void)) {
  // A return address of 0 ends a backtrace.
  void **stack = (void **)top - 1;
  *stack = nullptr;
  return (struct adapt_fiber){(void *)stack, nullptr, (void *)start};
}

void adapt_switch_fiber(struct adapt_fiber *from, const struct adapt_fiber *to);

#endif
