// A counted loop waits too: another section lowers its bound under a lock.
// THREADS: 2 3
#include "checksum.h"

long limit = 1L << 60;

int main(void) {
  omp_lock_t lock;
  omp_init_lock(&lock);
// CLASS: fixed
#pragma omp parallel sections num_threads(2)
  {
#pragma omp section
    {
      omp_set_lock(&lock);
      for (long step = 0; step < limit; step++) {
        omp_unset_lock(&lock);
        omp_set_lock(&lock);
      }
      omp_unset_lock(&lock);
    }
#pragma omp section
    {
      omp_set_lock(&lock);
      limit = 0;
      omp_unset_lock(&lock);
    }
  }
  puts("done");
}
