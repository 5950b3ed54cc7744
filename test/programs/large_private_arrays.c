// The private arrays of a team are together larger than any one stack.
// THREADS: 2 8
#include "checksum.h"

int main(void) {
  for (int round = 0; round < 6; round++) {
    int size = opaque(300000) + round;
// CLASS: foldable
#pragma omp parallel
    {
      unsigned me = omp_get_thread_num(), fixed[300000], variable[size];
      for (int i = 0; i < 300000; i += 500)
        fixed[i] = i + me, variable[i] = i * me;
      out[me] = me * 7 + round;
#pragma omp barrier
      out[16 + me] = fixed[out[0] * 500] + variable[out[1] * 500];
    }
    show("arrays");
  }
}
