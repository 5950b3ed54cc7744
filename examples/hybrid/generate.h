// Input that is the same on every platform.
#ifndef HYBRID_GENERATE_H
#define HYBRID_GENERATE_H

#include "allocate.h"

#include <stdint.h>

// Returns `count` numbers in [-1, 1), from the high bits of Knuth's linear
// congruential generator.
static inline double *generate(size_t count, uint64_t *state) {
  double *numbers = allocate(count, sizeof *numbers);
  for (size_t i = 0; i < count; i++) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    numbers[i] = (double)(*state >> 11) * 0x1p-52 - 1;
  }
  return numbers;
}

#endif
