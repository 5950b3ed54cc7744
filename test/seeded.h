// Random numbers that are the same on every platform (SplitMix64).
#ifndef ADAPT_TEST_SEEDED_H
#define ADAPT_TEST_SEEDED_H

#include <stdint.h>

static uint64_t random_state;

static inline unsigned below(unsigned limit) {
  uint64_t bits = random_state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return (unsigned)((bits ^ (bits >> 31)) % limit);
}

#define PICK(...)                                                              \
  ((const char *[]){__VA_ARGS__})[below(sizeof(const char *[]){__VA_ARGS__} /  \
                                        sizeof(const char *))]

#endif
