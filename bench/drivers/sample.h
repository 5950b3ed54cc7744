// Seeded inputs for the drivers, and a digest of their outputs.
#ifndef ADAPT_BENCH_SAMPLE_H
#define ADAPT_BENCH_SAMPLE_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void require(int holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "%s failed\n", what);
    exit(EXIT_FAILURE);
  }
}

// Uniform in [0, 1).
static inline double sample_noise(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (double)(*state >> 11) * 0x1p-53;
}

// Gradients, edges and grain, as in a photograph. Alpha is opaque.
static inline void sample_picture(unsigned char *pixels, int width, int height,
                                  int channels, uint64_t seed) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      for (int c = 0; c < channels; c++) {
        int shade = abs((x * (c + 1) + y * (3 - c)) / 4 % 320 - 160);
        int tile = (x / 40 + y / 30 + c) % 3 * 35;
        int grain = (int)(16 * sample_noise(&seed));
        *pixels++ = (unsigned char)(c == 3 ? 255 : shade + tile + grain);
      }
}

// Takes a word at a time, to stay cheap beside the work being timed.
static inline uint64_t sample_digest(uint64_t digest, const void *data,
                                     size_t size) {
  const unsigned char *bytes = (const unsigned char *)data;
  for (size_t i = 0; i < size; i += sizeof(uint64_t)) {
    uint64_t word = 0;
    if (size - i >= sizeof word)
      memcpy(&word, bytes + i, sizeof word);
    else
      memcpy(&word, bytes + i, size - i);
    digest = ((digest << 5 | digest >> 59) ^ word) * 1099511628211U;
  }
  return digest;
}

static inline void print_digest(uint64_t digest) {
  printf("digest %016llx\n", (unsigned long long)digest);
}

#endif
