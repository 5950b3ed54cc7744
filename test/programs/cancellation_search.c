// Relies on a cancelled loop leaving no request pending: the loop of the
// following region must run to completion.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void enable_cancellation(void) {
  setenv("OMP_CANCELLATION", "true", 1);
}

int main(void) {
  unsigned visits[16] = {0}, hash = 0;
  for (int round = 0; round < 200; round++) {
    int found = -1;
// CLASS: fixed
#pragma omp parallel
    {
#pragma omp for
      for (int i = 0; i < 16; i++)
        if (i == round % 16) {
          found = i;
#pragma omp cancel for
        }
    }
// CLASS: resizable
#pragma omp parallel
#pragma omp for
    for (int i = 0; i < 16; i++) {
#pragma omp cancellation point for
      visits[i]++;
    }
    hash = hash * 31 + found + visits[round * 7 % 16];
  }
  printf("%d %u\n", omp_get_cancellation(), hash);
}
