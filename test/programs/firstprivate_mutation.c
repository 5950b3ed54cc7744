// Relies on each thread starting from a fresh firstprivate copy and on the
// original staying untouched; the region never calls the OpenMP API.
#include <stdio.h>

int main(void) {
  unsigned out[19], hash = 0;
  for (unsigned round = 0; round < 300; round++) {
    unsigned counter = round, history[3] = {1, 2, 3};
// CLASS: foldable
#pragma omp parallel for schedule(static) firstprivate(counter, history)
    for (int i = 0; i < 19; i++) {
      history[i % 3] += counter++;
      out[i] = history[(i + 1) % 3];
    }
    for (int i = 0; i < 19; i++)
      hash = hash * 31 + out[i];
    hash += counter + history[0];
  }
  printf("%u\n", hash);
}
