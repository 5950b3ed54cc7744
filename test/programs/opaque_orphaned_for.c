// Relies on orphaned for, barrier and single constructs in a separately
// compiled callee binding to the caller's team.
#include <stdio.h>

void rotate_and_count(unsigned *data, unsigned *scratch, int n, int *calls);

int main(void) {
  unsigned data[23], scratch[23], hash = 0;
  int calls = 0;
  for (int i = 0; i < 23; i++)
    data[i] = i * i;
  for (int round = 0; round < 200; round++) {
// CLASS: fixed
#pragma omp parallel
    rotate_and_count(data, scratch, 23, &calls);
    hash = hash * 31 + data[round % 23];
  }
  printf("%u %d\n", hash, calls);
}
