// Relies on the nesting queries describing an active team of the requested
// size, whichever thread asks.
#include <omp.h>
#include <stdio.h>

int main(void) {
  int active = 0, level = 0, active_level = 0, size = 0, ancestor = 0;
  for (int round = 0; round < 300; round++) {
// CLASS: foldable
#pragma omp parallel for schedule(static)                                      \
    reduction(+ : active, level, active_level, size, ancestor)
    for (int i = 0; i < 8; i++) {
      active += omp_in_parallel() != 0;
      level += omp_get_level();
      active_level += omp_get_active_level();
      size += omp_get_team_size(1);
      ancestor += omp_get_ancestor_thread_num(1);
    }
  }
  printf("%d %d %d %d %d\n", active, level, active_level, size, ancestor);
  printf("outside: %d %d\n", omp_in_parallel(), omp_get_level());
}
