// LLVM unrolls the loop around the reduction, whose copies then have one list.
// FLAGS: -O3
#include <stdio.h>

static float sum;

int main(int argc, char **argv) {
  for (int n = 0; n < 40; n += 7 * argc) {
// CLASS: foldable
#pragma omp parallel num_threads(5 + n % 4)
    for (int pass = 0; pass < 2; pass++) {
#pragma omp for schedule(static) reduction(+ : sum)
      for (int i = 0; i < n; i++)
        sum += 1.0f / (i + 3);
    }
    printf("%a\n", sum);
  }
}
