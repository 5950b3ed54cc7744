// Relies on every thread writing its own slot: the slots are combined after the
// region, and a slot that was skipped would keep the previous round's value.
#include <omp.h>
#include <stdio.h>

int main(void) {
  int team = omp_get_max_threads();
  unsigned partial[team], hash = 0;
  for (int t = 0; t < team; t++)
    partial[t] = 0;
  for (int round = 0; round < 300; round++) {
// CLASS: foldable
#pragma omp parallel
    {
      unsigned sum = 0;
#pragma omp for schedule(static) nowait
      for (int i = 0; i < 37; i++)
        sum += i * round;
      partial[omp_get_thread_num()] = sum;
    }
    for (int t = 0; t < team; t++)
      hash = hash * 31 + partial[t];
  }
  printf("%u\n", hash);
}
