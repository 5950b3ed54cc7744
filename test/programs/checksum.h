// Shared by the input programs: an array to fill, and a way to print it.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 37 };
static unsigned out[N];

// Prints a hash of `out`, and clears it for the next region.
static inline void show(const char *label) {
  unsigned hash = 0;
  for (int i = 0; i < N; i++) {
    hash = hash * 31 + out[i];
    out[i] = 0;
  }
  printf("%s %u\n", label, hash);
}

// Keeps a value from the optimiser.
static inline int opaque(int value) {
  volatile int copy = value;
  return copy;
}
