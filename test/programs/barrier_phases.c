// Relies on a barrier ordering all threads: each reads what its right-hand
// neighbour wrote in the previous phase and keeps a private value across it.
#include <omp.h>
#include <stdio.h>

int main(void) {
  unsigned cell[omp_get_max_threads()], hash = 0;
  for (unsigned round = 0; round < 200; round++) {
// CLASS: foldable
#pragma omp parallel
    {
      int id = omp_get_thread_num(), team = omp_get_num_threads();
      unsigned mine = round + id;
      for (int phase = 0; phase < 2; phase++) {
        cell[id] = mine;
#pragma omp barrier
        mine = mine * 5 + cell[(id + 1) % team];
#pragma omp barrier
      }
      cell[id] = mine;
    }
    hash = hash * 31 + cell[0];
  }
  printf("%u\n", hash);
}
