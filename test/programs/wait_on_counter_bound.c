// A counted loop waits too, if another thread lowers its bound.
#include "checksum.h"
#include <limits.h>

long limit = LONG_MAX;

int main(void) {
// CLASS: fixed
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 2; i++) {
    long spins = 0, bound;
    do {
#pragma omp critical
      {
        if (i == 1)
          limit = 0;
        bound = limit;
      }
    } while (++spins < bound);
  }
  puts("done");
}
