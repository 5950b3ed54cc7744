// From five threads up libomp adds partial sums pairwise, so the bits repeat.
// THREADS: 1 5 6 7 8 17
#include "checksum.h"

int main(void) {
  for (int n = 0; n <= opaque(200); n += 25) {
    float sum = 0.1f, bins[3] = {1, 2, 3};
    double product = 1.1;
// CLASS: foldable
#pragma omp parallel for reduction(+ : sum, bins) reduction(* : product)
    for (int i = 0; i < n; i++) {
      sum += (i % 3 ? 1.0f : -977.0f) / (i + 1);
      bins[i % 3] += 1e4f / (i + 7);
      product *= 1 + 1.0 / (i + 3);
    }
// CLASS: foldable
#pragma omp parallel
    for (int pass = 0; pass < 2; pass++) {
#pragma omp for reduction(+ : sum) schedule(static, 3)
      for (int i = 0; i < n; i++)
        sum += 1e3f / (i + pass + 1);
    }
    printf("%a %a %a %a\n", sum, bins[0], bins[2], product);
  }
}
