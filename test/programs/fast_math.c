// Relaxed arithmetic must round alike in every version.
// FLAGS: -O3 -ffast-math
// THREADS: 1 5 8
#include "checksum.h"

int main(void) {
  static float x[1000], y[1000];
  int n = opaque(1000);
  for (int i = 0; i < n; i++)
    x[i] = 1.0f / (i + 1) - (i % 7) * 3.3f;
  float sum = 0;
// CLASS: foldable
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    y[i] = x[i] / (x[n - 1 - i] + 40) + x[i] * 0.3f + 7;
// CLASS: foldable
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  for (int i = 0; i < n; i++)
    printf("%a\n", y[i]);
  printf("%a\n", sum);
}
