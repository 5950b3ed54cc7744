// Regions of each class, with output in between.
#include <omp.h>
#include <stdio.h>

static int cells[64], own;
#pragma omp threadprivate(own)

int main(int argc, char **argv) {
  puts("start");
  for (int round = 0; round < 3; round++) {
    double sum = 0;
#pragma omp parallel for num_threads(2) if (round != argc)
    for (int i = 0; i < 64; i++)
      cells[i] += i;
#pragma omp parallel reduction(+ : sum)
    {
#pragma omp for schedule(dynamic)
      for (int i = 0; i < 64; i++)
        cells[i]++;
      sum += omp_get_thread_num();
    }
#pragma omp parallel
    own++;
    printf("%d %g\n", cells[63], sum);
  }
}
