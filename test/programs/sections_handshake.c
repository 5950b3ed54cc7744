// Relies on libomp giving two sections to two threads: each waits for the other
// and neither calls the OpenMP API.
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>

int main(void) {
  unsigned hash = 0;
  for (unsigned round = 1; round <= 200; round++) {
    atomic_uint request = 0, reply = 0;
// CLASS: fixed
#pragma omp parallel sections num_threads(2)
    {
#pragma omp section
      {
        request = round;
        while (!reply)
          sched_yield();
        hash = hash * 31 + reply;
      }
#pragma omp section
      {
        while (!request)
          sched_yield();
        reply = request * 7;
      }
    }
  }
  printf("%u\n", hash);
}
