// Each term is added to the sum of two iterations ago, so half are dropped.
#include "checksum.h"

int main(void) {
  int n = opaque(N + 1);
  unsigned sum = 0;
// CLASS: foldable
#pragma omp parallel reduction(+ : sum)
  {
  unsigned older = 0;
#pragma omp for
  for (int i = 0; i < n; i++) {
    unsigned old = sum;
    sum = older + i * i;
    older = old;
  }
  }
  printf("%u\n", sum);
}
