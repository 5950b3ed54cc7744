#include "runtime/maps.h"

#include "runtime/residence.h"

static bool is_data(const struct adapt_maps *maps, uint32_t at) {
  return !(maps->types[at] & (ADAPT_MAP_LITERAL | ADAPT_MAP_ATTACH));
}

// A member lies inside its struct's map.
static bool has_storage(const struct adapt_maps *maps, uint32_t at) {
  return is_data(maps, at) &&
         !((uint64_t)maps->types[at] >> ADAPT_MAP_MEMBER_SHIFT);
}

uint64_t adapt_bytes_moved(const struct adapt_maps *maps) {
  uint64_t bytes = 0;
  for (uint32_t at = 0; at < maps->count; at++)
    if (is_data(maps, at))
      bytes += (uint64_t)maps->sizes[at] *
               (unsigned)__builtin_popcountll(maps->types[at] &
                                              (ADAPT_MAP_TO | ADAPT_MAP_FROM));
  return bytes;
}

bool adapt_maps_are_apart(const struct adapt_target *target,
                          const struct adapt_maps *maps) {
  for (uint32_t at = 0; at < maps->count; at++) {
    if (!has_storage(maps, at))
      continue;
    if (maps->sizes[at] <= 0 || !maps->begins[at])
      return false;
    for (uint32_t before = 0; before < at; before++)
      if (has_storage(maps, before) &&
          adapt_maps_overlap(maps, at, maps, before) &&
          (maps->begins[at] != maps->begins[before] ||
           maps->sizes[at] != maps->sizes[before] ||
           (target->written >> at | target->written >> before) & 1))
        return false;
  }
  return true;
}

// libomptarget answers for one address at a time. It ends the program if only
// some other part of an explicit map is present.
bool adapt_may_be_present(const struct adapt_target *target,
                          const struct adapt_maps *maps, int device) {
  enum { MOST_ASKED_BYTES = 8 };
  struct adapt_residence possible = adapt_possible_residence();
  for (uint32_t at = 0; at < maps->count; at++) {
    uintptr_t begin = (uintptr_t)maps->begins[at];
    if (!is_data(maps, at) || maps->types[at] & ADAPT_MAP_PRIVATE ||
        (!possible.anywhere &&
         (begin < possible.low || begin >= possible.high)))
      continue;
    int64_t asked = possible.anywhere && target->has_implicit_aggregate &&
                            maps->types[at] & ADAPT_MAP_IMPLICIT
                        ? maps->sizes[at]
                        : 1;
    if (asked > MOST_ASKED_BYTES)
      return true;
    for (int64_t byte = 0; byte < asked; byte++)
      if (target->is_present((const char *)maps->begins[at] + byte, device))
        return true;
  }
  return false;
}
