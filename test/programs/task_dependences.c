// Relies on depend clauses ordering tasks, on taskwait, and on the end of the
// region waiting for tasks that nothing else waits for.
#include <stdio.h>

int main(void) {
  unsigned hash = 0;
  for (unsigned round = 0; round < 200; round++) {
    unsigned a = 0, b = 0, c = 0, late = 0;
// CLASS: fixed
#pragma omp parallel
#pragma omp single nowait
    {
#pragma omp task depend(out : a)
      a = round + 1;
#pragma omp task depend(in : a) depend(out : b)
      b = a * 3;
#pragma omp task depend(in : a, b)
      c = a + b;
#pragma omp taskwait
#pragma omp task
      late = c * 5;
    }
    hash = hash * 31 + late;
  }
  printf("%u\n", hash);
}
