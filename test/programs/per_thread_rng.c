// Relies on the static schedule handing each thread, and so each random stream,
// the same iterations every time.
#include <omp.h>
#include <stdio.h>

int main(void) {
  unsigned sample[29], hash = 0;
  for (unsigned round = 0; round < 300; round++) {
// CLASS: foldable
#pragma omp parallel
    {
      unsigned seed = round + 7919u * omp_get_thread_num();
#pragma omp for schedule(static)
      for (int i = 0; i < 29; i++) {
        seed = seed * 1664525u + 1013904223u;
        sample[i] = seed >> 8;
      }
    }
    for (int i = 0; i < 29; i++)
      hash = hash * 31 + sample[i];
  }
  printf("%u\n", hash);
}
