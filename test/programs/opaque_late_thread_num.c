// Relies on a separately compiled callee seeing the true thread number, which
// it asks for only in late rounds and after the region has had side effects.
#include <stdio.h>

unsigned tag(unsigned round, unsigned i);

int main(void) {
  unsigned out[16] = {0}, hash = 0;
  for (unsigned round = 0; round < 400; round++) {
// CLASS: fixed
#pragma omp parallel for schedule(static)
    for (unsigned i = 0; i < 16; i++) {
      out[i] += round;
      out[i] ^= tag(round, i);
    }
    for (int i = 0; i < 16; i++)
      hash = hash * 31 + out[i];
  }
  printf("%u\n", hash);
}
