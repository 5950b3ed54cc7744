// Relies on copyin reaching every thread even when the region never reads the
// variable, and on threadprivate values surviving into the next region.
#include <stdio.h>

static unsigned setting;
#pragma omp threadprivate(setting)

int main(void) {
  unsigned out[16], hash = 0;
  for (unsigned round = 0; round < 300; round++) {
    setting = round * 3 + 1;
// CLASS: fixed
#pragma omp parallel for copyin(setting)
    for (int i = 0; i < 16; i++)
      out[i] = i;
    setting = 0;
// CLASS: fixed
#pragma omp parallel for schedule(static)
    for (int i = 0; i < 16; i++)
      out[i] += setting;
    for (int i = 0; i < 16; i++)
      hash = hash * 31 + out[i];
  }
  printf("%u\n", hash);
}
