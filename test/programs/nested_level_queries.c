// Every query at every level, in teams that are nested, of one, or if(false).
// DECLINES: cannot be folded
#include "checksum.h"

static void ask(unsigned *hash) {
  *hash = *hash * 31 + omp_get_thread_num() + 9 * omp_get_num_threads();
  *hash = *hash * 31 + omp_get_level() + 4 * omp_get_active_level();
  *hash = *hash * 31 + omp_in_parallel() + 2 * omp_get_max_threads();
  for (int level = -1; level <= 4; level++)
    *hash = *hash * 31 + omp_get_team_size(level) +
            9 * omp_get_ancestor_thread_num(level);
}

static void inner(unsigned *hash, int active) {
// CLASS: foldable
#pragma omp parallel if (active) num_threads(2)
  {
    unsigned own = 0;
    ask(&own);
#pragma omp barrier
#pragma omp atomic
    *hash += own;
  }
}

static void outer(unsigned *hashes, int active) {
// CLASS: foldable
#pragma omp parallel if (active & 1)
  {
    unsigned *hash = &hashes[omp_get_thread_num()];
    inner(hash, active & 2);
#pragma omp barrier
    ask(hash);
  }
}

static _Thread_local int calls;

int main(void) {
  for (int round = 0; round < 64; round++) {
    omp_set_max_active_levels(round / 8 % 3);
    outer(out, round);
// CLASS: fixed
#pragma omp parallel if (round & 4) num_threads(2)
    outer(out + 16 * omp_get_thread_num(), round), calls++;
    show("levels");
  }
}
