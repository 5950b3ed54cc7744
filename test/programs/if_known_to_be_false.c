// The optimiser finds the `if` clause false and removes the fork, after which
// nothing else would keep it from changing the body's parameters.
#include "checksum.h"

int main(void) {
  int control = 0, size = 0, sum = 0;
// CLASS: foldable
#pragma omp parallel for if (control == 1)
  for (int i = 0; i < N; i++) {
    size = omp_get_num_threads();
    sum += i;
  }
// CLASS: resizable
#pragma omp parallel for if (control == 1) reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += i * size;
  printf("%d %d\n", size, sum);
}
