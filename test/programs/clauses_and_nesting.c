// A clause of a region that does not fork must not reach the next region.
// DECLINES: cannot be folded
#include "checksum.h"

static void print_team(void) {
  int size = 0;
// CLASS: foldable
#pragma omp parallel
#pragma omp masked
  size = omp_get_num_threads() * 100 + omp_get_active_level();
  printf("%d ", size);
}

int main(void) {
  for (int round = 0; round < opaque(12); round++) {
    omp_set_max_active_levels(1 + round / 6);
// CLASS: resizable
#pragma omp parallel for num_threads(round % 3 + 2) if (round % 2)
    for (int i = 0; i < N; i++)
      out[i] += i;
    print_team();
// CLASS: resizable
#pragma omp parallel for if (0) num_threads(7)
    for (int i = 0; i < N; i++)
      out[i] *= 3;
    print_team();
// CLASS: resizable
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 6; i++) {
// CLASS: resizable
#pragma omp parallel for num_threads(2) if (i % 2)
      for (int j = 0; j < 6; j++)
        out[i * 6 + j] += i * j;
    }
// CLASS: foldable
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 2; i++) {
// CLASS: foldable
#pragma omp parallel for num_threads(3) if (round % 3)
      for (int j = 0; j < 6; j++)
        out[i * 6 + j] += omp_get_thread_num() + 10 * omp_get_level() +
                          100 * omp_get_ancestor_thread_num(1);
    }
    show("nested");
  }
}
