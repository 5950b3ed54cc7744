// Relies on ordered blocks and doacross waits following iteration order while
// the iterations are dealt out round-robin.
#include <stdio.h>

int main(void) {
  unsigned chain[7] = {1}, hash = 0;
  for (unsigned round = 0; round < 200; round++) {
// CLASS: resizable
#pragma omp parallel for ordered schedule(static, 1)
    for (int i = 0; i < 6; i++) {
#pragma omp ordered
      hash = hash * 31 + i;
    }
// CLASS: resizable
#pragma omp parallel for ordered(1) schedule(static, 1)
    for (int i = 1; i < 7; i++) {
#pragma omp ordered depend(sink : i - 1)
      chain[i] = chain[i - 1] * 3 + round;
#pragma omp ordered depend(source)
    }
    hash ^= chain[6];
  }
  printf("%u\n", hash);
}
