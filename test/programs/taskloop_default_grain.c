// Relies on libomp deriving a taskloop's task count from the team size: every
// task starts from a fresh firstprivate counter.
#include <stdio.h>

int main(void) {
  unsigned position[50], hash = 0;
  for (unsigned round = 0; round < 200; round++) {
    unsigned counter = round;
// CLASS: fixed
#pragma omp parallel
#pragma omp single
#pragma omp taskloop firstprivate(counter)
    for (int i = 0; i < 50; i++)
      position[i] = counter++;
    for (int i = 0; i < 50; i++)
      hash = hash * 31 + position[i];
  }
  printf("%u\n", hash);
}
