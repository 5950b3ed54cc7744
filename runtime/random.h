// For ADAPT_POLICY=random. Racing threads may draw the same bits.
#ifndef ADAPT_RANDOM_H
#define ADAPT_RANDOM_H

#include "runtime/clock.h"
#include "runtime/relaxed.h"

// 24 of them.
static inline uint32_t adapt_random_bits(void) {
  static _Atomic uint64_t seed;
  uint64_t state = adapt_peek(&seed);
  state = (state ? state : adapt_wall_time()) * 6364136223846793005U +
          1442695040888963407U;
  adapt_poke(&seed, state);
  return (uint32_t)(state >> 40);
}

#endif
