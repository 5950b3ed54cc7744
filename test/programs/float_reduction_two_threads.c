// Relies on each half being summed separately. Deterministic only because two
// partial sums added to zero give the same bits in either order.
#include <stdio.h>

int main(void) {
  float term[40];
  for (int round = 0; round < 300; round++) {
    for (int i = 0; i < 40; i++)
      term[i] = (i % 3 ? 1.0f : -977.0f) / (i + round + 1);
    float sum = 0;
// CLASS: foldable
#pragma omp parallel for schedule(static) num_threads(2) reduction(+ : sum)
    for (int i = 0; i < 40; i++)
      sum += term[i];
    printf("%a\n", sum);
  }
}
