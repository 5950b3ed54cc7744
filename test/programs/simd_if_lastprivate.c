// `for simd` with `if` has two copies of its loop, and one `lastprivate` after both.
#include "checksum.h"

int main(void) {
  int n = opaque(N), last = -1;
// CLASS: resizable
#pragma omp parallel for simd lastprivate(last) if (n > 9)
  for (int i = 0; i < n; i++)
    out[i] += last = i + n;
  printf("%d\n", last);
}
