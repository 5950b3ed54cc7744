// Relies on the team having omp_get_max_threads() members: the slices are cut
// outside the region and picked by thread number inside it.
#include <omp.h>
#include <stdio.h>

int main(void) {
  int parts = omp_get_max_threads();
  unsigned data[61] = {0}, hash = 0;
  for (int round = 0; round < 300; round++) {
// CLASS: foldable
#pragma omp parallel
    {
      int id = omp_get_thread_num();
      for (int i = 61 * id / parts; i < 61 * (id + 1) / parts; i++)
        data[i] += i + round;
    }
    for (int i = 0; i < 61; i++)
      hash = hash * 31 + data[i];
  }
  printf("%u\n", hash);
}
