// What an entry's map clauses come to at run time.
#ifndef ADAPT_MAPS_H
#define ADAPT_MAPS_H

#include "runtime/abi.h"

static inline bool adapt_maps_overlap(const struct adapt_maps *a, uint32_t i,
                                      const struct adapt_maps *b, uint32_t j) {
  uintptr_t first = (uintptr_t)a->begins[i], second = (uintptr_t)b->begins[j];
  return first <= second ? second - first < (uint64_t)a->sizes[i]
                         : first - second < (uint64_t)b->sizes[j];
}

// Both ways, if none of the data is on the device yet.
uint64_t adapt_bytes_moved(const struct adapt_maps *maps);

// Whether each map has storage of its own, or the very same as others that are
// only read. An empty one stands for whatever the device has at that address.
bool adapt_maps_are_apart(const struct adapt_target *target,
                          const struct adapt_maps *maps);

bool adapt_may_be_present(const struct adapt_target *target,
                          const struct adapt_maps *maps, int device);

#endif
