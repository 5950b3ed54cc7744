// Relies on inclusive and exclusive scans giving the sequential prefix sums,
// although each is lowered to two loops with a combining phase between them.
#include <stdio.h>

int main(void) {
  unsigned inclusive[18], exclusive[18], hash = 0;
  for (unsigned round = 0; round < 200; round++) {
    unsigned up = 0, before = 0;
// CLASS: resizable
#pragma omp parallel for reduction(inscan, + : up)
    for (int i = 0; i < 18; i++) {
      up += i ^ round;
#pragma omp scan inclusive(up)
      inclusive[i] = up;
    }
// CLASS: resizable
#pragma omp parallel for reduction(inscan, + : before)
    for (int i = 0; i < 18; i++) {
      exclusive[i] = before;
#pragma omp scan exclusive(before)
      before += inclusive[i];
    }
    for (int i = 0; i < 18; i++)
      hash = hash * 31 + inclusive[i] + 3 * exclusive[i];
  }
  printf("%u\n", hash);
}
