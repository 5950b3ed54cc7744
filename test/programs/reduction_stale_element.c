// An element is updated from a value that was read before the inner loop.
#include "checksum.h"

int main(void) {
  int n = opaque(N), at = opaque(1);
  // clang 19 does not make a section of a global array private.
  unsigned *bins = out;
// CLASS: foldable
#pragma omp parallel reduction(+ : bins[ : 4])
  {
    unsigned *bin = &bins[at], before = *bin;
#pragma omp for
    for (int i = 0; i < n; i++)
      *bin = before + i;
  }
  show("bins");
}
