// Seeded random numbers for the simulators. POSIX fixes erand48's sequence, so
// a seed means the same everywhere.
#ifndef ADAPT_TOOLS_DICE_H
#define ADAPT_TOOLS_DICE_H

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

struct adapt_dice {
  unsigned short state[3];
};

static inline struct adapt_dice adapt_seeded(uint32_t seed) {
  // The generator is linear: seeds at equal steps would give related streams.
  uint64_t bits = (seed + 1ULL) * 0x9e3779b97f4a7c15U;
  bits ^= bits >> 29;
  return (struct adapt_dice){{bits, bits >> 16, bits >> 32}};
}

static inline double adapt_uniform(struct adapt_dice *dice) {
  return erand48(dice->state);
}

static inline double adapt_exponential(struct adapt_dice *dice) {
  return -log(1 - adapt_uniform(dice));
}

static inline double adapt_normal(struct adapt_dice *dice) {
  double radius = sqrt(2 * adapt_exponential(dice));
  return radius * cos(2 * M_PI * adapt_uniform(dice));
}

#endif
