// A function with a clause like this starts libomp on entry, so a variable that
// it sets afterwards comes too late.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int size = 0;
  setenv("OMP_NUM_THREADS", "7", 1);
// CLASS: foldable
#pragma omp parallel if (argc)
  if (omp_get_thread_num() == 0)
    size = omp_get_num_threads();
  printf("%d\n", size);
}
