// Relies on copyprivate broadcasting one thread's value to the others, and on
// masked filter(1) running because the team has a thread 1.
#include <stdio.h>

int main(void) {
  unsigned source = 1, first = 0, second = 0;
  for (int round = 0; round < 300; round++) {
// CLASS: foldable
#pragma omp parallel
    {
      unsigned value = 0;
#pragma omp single copyprivate(value)
      value = source = source * 69069 + 1;
#pragma omp masked
      first += value;
#pragma omp masked filter(1)
      second ^= value;
    }
  }
  printf("%u %u\n", first, second);
}
