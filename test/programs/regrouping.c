// Relies on every construct working across barriers at which the logical threads
// may have moved to other real ones.
#include <omp.h>
#include <stdio.h>

enum { ROUNDS = 12, ITEMS = 50, MOST = 64 };

int main(void) {
  unsigned long hash = 0;
  omp_lock_t lock;
  omp_init_lock(&lock);
  for (int entry = 0; entry < 60; entry++) {
    unsigned long guarded = 0, locked = 0, sum = 0, slots[MOST] = {0};
    unsigned items[ITEMS] = {0};
    // CLASS: foldable
#pragma omp parallel
    {
      unsigned long own = omp_get_thread_num(), told;
      for (int round = 0; round < ROUNDS; round++) {
#pragma omp for schedule(dynamic, 3)
        for (int i = 0; i < ITEMS; i++)
          items[i] = items[i] * 3 + i + round;
#pragma omp critical
        guarded += own;
#pragma omp single copyprivate(told)
        told = items[round];
#pragma omp for reduction(+ : sum)
        for (int i = 0; i < ITEMS; i++)
          sum += items[i] ^ own;
        omp_set_lock(&lock);
        locked += told;
        omp_unset_lock(&lock);
#pragma omp barrier
        own = own * 31 + told + omp_get_thread_num() + omp_get_level() +
              omp_get_num_threads() + omp_in_parallel();
      }
      slots[omp_get_thread_num()] = own;
    }
    hash = hash * 7 + guarded + locked * 3 + sum * 5;
    for (int i = 0; i < MOST; i++)
      hash = hash * 7 + slots[i];
  }
  printf("%lx\n", hash);
}
