// One entry, the argument's, is far longer than all the rest together, and
// nothing shows that beforehand. Prints how many seconds it took.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void walk(long *left) {
#pragma omp parallel for
  for (int i = 0; i < 2; i++)
    for (unsigned long state = i + 1; left[i] > 0; left[i] -= 1 + (state >> 63))
      state = state * 6364136223846793005U + 1;
}

int main(int argc, char **argv) {
  long rare = argc > 1 ? atol(argv[1]) : 0;
  for (long entry = 0; entry < 200000; entry++) {
    long left[2] = {1, entry == rare ? 300000000 : 1};
    double start = entry == rare ? omp_get_wtime() : 0;
    walk(left);
    if (entry == rare)
      printf("%f\n", omp_get_wtime() - start);
  }
}
