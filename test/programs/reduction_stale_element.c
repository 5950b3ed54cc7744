// An element is updated from a value that was read before the inner loop.
#include "checksum.h"

int main(void) {
  int n = opaque(N), at = opaque(1);
// CLASS: foldable
#pragma omp parallel reduction(+ : out[ : 4])
  {
    unsigned *bin = &out[at], before = *bin;
#pragma omp for
    for (int i = 0; i < n; i++)
      *bin = before + i;
  }
  show("bins");
}
