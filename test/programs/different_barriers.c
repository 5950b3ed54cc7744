// libomp lets threads meet at different barrier statements, each with its own
// live values.
#include "checksum.h"

int main(void) {
  for (int round = 0; round < opaque(30); round++) {
// CLASS: foldable
#pragma omp parallel
    {
      int me = omp_get_thread_num(), next = (me + 1) % omp_get_num_threads();
      unsigned seen = me + round, kept[3] = {1, 2, 3};
      for (int pass = 0; pass < round % 4; pass++) {
        if ((me + pass) % 2) {
          out[me] = seen * 3;
#pragma omp barrier
          seen += out[next];
        } else {
          out[me] = kept[seen % 3] += seen;
#pragma omp barrier
          seen ^= out[next] * 5;
        }
#pragma omp barrier
      }
      out[me] = seen + kept[me % 3];
    }
    show("barriers");
  }
}
