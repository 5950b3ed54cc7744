// Tasks and settings stay inside their region, on a team of any size.
#include "checksum.h"

int main(void) {
  for (int round = 0; round < 20; round++) {
// CLASS: resizable
#pragma omp parallel for
    for (int i = 0; i < N; i++) {
      omp_set_num_threads(7);
      omp_set_schedule(omp_sched_guided, 5);
#pragma omp task firstprivate(i)
      out[i] += i * round;
    }
    omp_sched_t kind;
    int chunk;
    omp_get_schedule(&kind, &chunk);
    printf("%d %d %d ", omp_get_max_threads(), kind, chunk);
    show("tasks");
  }
}
