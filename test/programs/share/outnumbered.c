// Prints how many barriers of a fixed team left its primary thread free to spin.
#include <omp.h>
#include <stdio.h>

static int own;
#pragma omp threadprivate(own)

int main(void) {
  int spinning = 0;
#pragma omp parallel num_threads(4)
  for (int step = 0; step < 20; step++) {
    own++;
#pragma omp barrier
#pragma omp master
    spinning += kmp_get_blocktime() > 0;
  }
  printf("%d\n", spinning);
}
