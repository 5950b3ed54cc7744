// Relies on omp_set_num_threads and omp_set_schedule lasting only until the end
// of the region that calls them, but persisting when called between regions.
#include <omp.h>
#include <stdio.h>

int main(void) {
  unsigned hash = 0;
  omp_set_schedule(omp_sched_static, 3);
  for (int round = 0; round < 300; round++) {
    if (round == 250)
      omp_set_num_threads(3);
// CLASS: resizable
#pragma omp parallel
    {
      omp_set_num_threads(7);
      omp_set_schedule(omp_sched_guided, 5);
    }
    omp_sched_t kind;
    int chunk;
    omp_get_schedule(&kind, &chunk);
    hash = hash * 31 + omp_get_max_threads() * 100 + kind * 10 + chunk;
  }
  printf("%u\n", hash);
}
