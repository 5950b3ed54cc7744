// Private storage shows the partition only if it outlives an iteration.
#include "checksum.h"
#include <string.h>

__attribute__((noinline)) static unsigned advance(unsigned *state) {
  return *state = *state * 5 + 1;
}

int main(void) {
  int n = opaque(N), j;
  unsigned seed = 3, row[4], table[3] = {4, 5, 6};
// CLASS: resizable
#pragma omp parallel for private(j, row) firstprivate(seed, table)
  for (int i = 0; i < n; i++) {
    for (j = 0; j < 4; j++)
      row[j] = i * j + seed;
    out[i] = row[i % 4] + table[i % 3];
  }
  show("scratch");
// CLASS: resizable
#pragma omp parallel
  {
    unsigned *buffer = malloc(n * sizeof *buffer);
#pragma omp for
    for (int i = 0; i < n; i++) {
      for (int k = 0; k <= i; k++)
        buffer[k] = k * i;
      out[i] = buffer[i / 2];
    }
    free(buffer);
  }
  show("heap scratch");
// CLASS: foldable
#pragma omp parallel for firstprivate(seed)
  for (int i = 0; i < n; i++)
    out[i] = advance(&seed);
  show("through a callee");
// CLASS: foldable
#pragma omp parallel for firstprivate(seed) lastprivate(seed)
  for (int i = 0; i < n; i++)
    if (i == 1)
      seed = 99;
  printf("%u\n", seed);
// CLASS: foldable
#pragma omp parallel
  {
    unsigned *counts = calloc(2, sizeof *counts);
#pragma omp for
    for (int i = 0; i < n; i++)
      out[i] = counts[i % 2]++;
    free(counts);
  }
  show("zeroed heap");
// CLASS: foldable
#pragma omp parallel
  {
    unsigned mine = 0;
#pragma omp masked
    mine = 1;
#pragma omp for
    for (int i = 0; i < n; i++)
      out[i] = mine;
  }
  show("elected");
// CLASS: foldable
#pragma omp parallel
  {
    unsigned mine[2] = {0, 0};
#pragma omp for
    for (int i = 0; i < n; i++)
      mine[i % 2] = i;
#pragma omp for
    for (int i = 0; i < n; i++)
      out[i] = mine[i % 2];
  }
  show("between loops");
}
