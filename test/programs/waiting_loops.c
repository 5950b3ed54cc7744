// The first iteration waits for the last, which only a real team can run.
#include "checksum.h"
#include <stdatomic.h>

static atomic_int flag;
static int guarded;

__attribute__((noinline)) static void wait_by_recursion(void) {
  if (!flag) __attribute__
    ((musttail)) return wait_by_recursion();
}

int main(void) {
// CLASS: fixed
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 2; i++)
    for (int seen = 0; !seen;) {
#pragma omp critical
      seen = guarded |= i;
    }
// CLASS: fixed
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 2; i++)
    i ? (void)(flag = 1) : wait_by_recursion();
// CLASS: fixed
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 2; i++)
    for (int turn = 2 - i; !atomic_compare_exchange_weak(&flag, &turn, 2);)
      turn = 2 - i;
// CLASS: fixed
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 2; i++) {
    flag += i;
    for (long spins = 0; spins < 1L << 60; spins++)
      if (flag == 3)
        break;
  }
  omp_lock_t lock;
  omp_init_lock(&lock);
// CLASS: fixed
#pragma omp parallel num_threads(2)
  {
    if (omp_get_thread_num() == 1)
      omp_set_lock(&lock);
#pragma omp barrier
    if (omp_get_thread_num() == 0)
      omp_set_lock(&lock);
    guarded = guarded * 3 + omp_get_thread_num();
    omp_unset_lock(&lock);
  }
  printf("%d %d\n", flag, guarded);
}
