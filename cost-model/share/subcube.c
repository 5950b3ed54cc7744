#include "cost-model/share/subcube.h"

#include "cost-model/trial.h"

// A run is handled in pieces that are aligned, so that none crosses the end of
// a word or of the ring.
struct pieces {
  uint32_t length, last_place;
  uint64_t mask;
};

static uint32_t alignment(const struct adapt_cube *cube, uint32_t dimension) {
  return 1U << (dimension - (cube->order == ADAPT_GRAY_CODE && dimension > 0));
}

static struct pieces pieces_of(const struct adapt_cube *cube,
                               uint32_t dimension) {
  uint32_t step = alignment(cube, dimension), length = step < 64 ? step : 64;
  return (struct pieces){length, (1U << cube->dimension) - 1,
                         UINT64_MAX >> (64 - length)};
}

bool adapt_find_subcube(const struct adapt_cube *cube, uint32_t dimension,
                        struct adapt_subcube *found) {
  if (dimension > cube->dimension)
    return false;
  struct pieces pieces = pieces_of(cube, dimension);
  uint32_t step = alignment(cube, dimension);
  for (uint32_t start = 0, at = 0; start <= pieces.last_place;) {
    uint32_t place = at & pieces.last_place;
    uint64_t word = cube->busy[place / 64];
    if (word >> place % 64 & pieces.mask) {
      // The next run starts after this piece, or after the word if it is full.
      start = at = (at | (step - 1) | (word == UINT64_MAX ? 63 : 0)) + 1;
      continue;
    }
    at += pieces.length;
    if (at - start == 1U << dimension) {
      *found = (struct adapt_subcube){(uint16_t)start, (uint16_t)dimension};
      return true;
    }
  }
  return false;
}

static void mark(struct adapt_cube *cube, struct adapt_subcube subcube,
                 bool busy) {
  struct pieces pieces = pieces_of(cube, subcube.dimension);
  for (uint32_t i = 0; i < 1U << subcube.dimension; i += pieces.length) {
    uint32_t place = (subcube.start + i) & pieces.last_place;
    uint64_t *word = &cube->busy[place / 64], bits = pieces.mask << place % 64;
    *word = busy ? *word | bits : *word & ~bits;
  }
}

void adapt_take_subcube(struct adapt_cube *cube, struct adapt_subcube subcube) {
  mark(cube, subcube, true);
}

void adapt_release_subcube(struct adapt_cube *cube,
                           struct adapt_subcube subcube) {
  mark(cube, subcube, false);
}

uint32_t adapt_subcube_processor(const struct adapt_cube *cube,
                                 struct adapt_subcube subcube,
                                 uint32_t member) {
  uint32_t place = (subcube.start + member) & ((1U << cube->dimension) - 1);
  return cube->order == ADAPT_GRAY_CODE ? place ^ place >> 1 : place;
}

uint64_t adapt_buddy_wait_ns(const struct adapt_cube *cube, uint32_t dimension,
                             const struct adapt_lease *leases, size_t count) {
  uint64_t block_ns[ADAPT_MOST_PROCESSORS], least = UINT64_MAX;
  uint32_t blocks = 1U << cube->dimension >> dimension;
  for (uint32_t block = 0; block < blocks; block++)
    block_ns[block] = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t start = leases[i].subcube.start;
    uint32_t end = start + (1U << leases[i].subcube.dimension);
    for (uint32_t block = start >> dimension;
         block < blocks && block << dimension < end; block++)
      block_ns[block] = adapt_most(block_ns[block], leases[i].remaining_ns);
  }
  for (uint32_t block = 0; block < blocks; block++)
    least = adapt_least(least, block_ns[block]);
  return least;
}
