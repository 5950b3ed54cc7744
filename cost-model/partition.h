// Who does what in a team: libomp's static iteration maps, which a folded team
// must reproduce exactly, and the placing of logical threads on real ones.
#ifndef ADAPT_PARTITION_H
#define ADAPT_PARTITION_H

#include <stdint.h>

// libomp's numbers for them.
enum adapt_static_schedule {
  ADAPT_STATIC_CHUNKED = 33,
  ADAPT_STATIC_BLOCKED = 34,
};

// Iterations count from 0. A thread with none has `first` past `last`. Under
// ADAPT_STATIC_CHUNKED this is the thread's first chunk, not clipped to the
// loop.
struct adapt_share {
  uint64_t first, last, stride;
  bool ends_loop;
};

struct adapt_share adapt_static_share(enum adapt_static_schedule schedule,
                                      uint64_t iterations, uint64_t chunk,
                                      uint32_t thread, uint32_t threads);

// The logical thread that a real one runs in the given turn, or `logical` if it
// has no more. Blocks keep neighbours' data in one cache. Interleaving, to and
// fro, balances loops that are triangular or have few iterations.
uint32_t adapt_placed_thread(uint32_t logical, uint32_t real, uint32_t worker,
                             uint32_t turn, bool interleaved);

#endif
