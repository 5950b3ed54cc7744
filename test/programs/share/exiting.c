// A fixed team with its own block time ends the program from inside, and a
// handler then has barriers of its own.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

static int own, committed, blocktime;
#pragma omp threadprivate(own)

static void checkpoint(void) {
#pragma omp parallel
  for (int round = 0; round < 50; round++) {
    own++;
#pragma omp barrier
  }
  printf("%d %d\n", committed, blocktime);
}

int main(void) {
  atexit(checkpoint);
#pragma omp parallel
  own++;
  kmp_set_blocktime(7);
#pragma omp parallel
  for (int step = 1; step < 10; step++) {
    own++;
#pragma omp barrier
#pragma omp master
    blocktime = kmp_get_blocktime();
  }
#pragma omp parallel
  for (int step = 1; step < 10; step++) {
    own++;
#pragma omp master
    if (step == 5)
      exit(0);
#pragma omp barrier
#pragma omp single
    committed = step;
  }
}
