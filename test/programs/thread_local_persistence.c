// Relies on libomp keeping each thread number on one OS thread, so that a
// _Thread_local counter carries over from region to region.
#include <stdio.h>

static _Thread_local unsigned calls;

__attribute__((noinline)) static unsigned next_ticket(void) { return ++calls; }

int main(void) {
  unsigned ticket[13], hash = 0;
  for (int round = 0; round < 300; round++) {
// CLASS: fixed
#pragma omp parallel for schedule(static)
    for (int i = 0; i < 13; i++)
      ticket[i] = next_ticket();
    for (int i = 0; i < 13; i++)
      hash = hash * 31 + ticket[i];
  }
  printf("%u %u\n", hash, calls);
}
