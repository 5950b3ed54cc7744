// Finds free subcubes of a hypercube.
//
// Both methods lay the processors out in a row and take the first free run of
// 2^k places. Buddy's row is in numerical order, and a run starts at a multiple
// of its length. The Gray code's row is a ring on which a run may start at any
// multiple of half its length, so it has twice as many subcubes to offer.
#ifndef ADAPT_SHARE_SUBCUBE_H
#define ADAPT_SHARE_SUBCUBE_H

#include <stddef.h>
#include <stdint.h>

enum {
  ADAPT_MOST_DIMENSIONS = 10,
  ADAPT_MOST_PROCESSORS = 1 << ADAPT_MOST_DIMENSIONS,
};

enum adapt_cube_order { ADAPT_BUDDY, ADAPT_GRAY_CODE };

// All is free while `busy` is zero.
struct adapt_cube {
  enum adapt_cube_order order;
  uint32_t dimension;
  uint64_t busy[ADAPT_MOST_PROCESSORS / 64]; // by place in the row
};

struct adapt_subcube {
  uint16_t start, dimension;
};

struct adapt_lease {
  struct adapt_subcube subcube;
  uint64_t remaining_ns;
};

bool adapt_find_subcube(const struct adapt_cube *cube, uint32_t dimension,
                        struct adapt_subcube *found);
void adapt_take_subcube(struct adapt_cube *cube, struct adapt_subcube subcube);
void adapt_release_subcube(struct adapt_cube *cube,
                           struct adapt_subcube subcube);

// The number in the hypercube of one of a subcube's processors.
uint32_t adapt_subcube_processor(const struct adapt_cube *cube,
                                 struct adapt_subcube subcube, uint32_t member);

// How long until buddy can find a subcube, given all that it has handed out.
uint64_t adapt_buddy_wait_ns(const struct adapt_cube *cube, uint32_t dimension,
                             const struct adapt_lease *leases, size_t count);

#endif
