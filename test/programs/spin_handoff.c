// Relies on the threads of a team running concurrently: a token travels from
// the last thread down to thread 0 through an atomic flag.
#include <omp.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>

int main(void) {
  int team = omp_get_max_threads();
  unsigned token = 1;
  for (int round = 0; round < 200; round++) {
    atomic_int turn = team - 1;
// CLASS: fixed
#pragma omp parallel
    {
      int id = omp_get_thread_num();
      while (atomic_load(&turn) != id)
        sched_yield();
      token = token * 31 + id;
      atomic_store(&turn, id - 1);
    }
  }
  printf("%u\n", token);
}
