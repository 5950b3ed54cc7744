// What stands outside a worksharing construct happens once per thread.
#include "checksum.h"

__attribute__((noinline)) static void count(void) {
#pragma omp critical
  out[1]++;
}

int main(void) {
// CLASS: foldable
#pragma omp parallel
  {
#pragma omp atomic
    out[0]++;
  }
// CLASS: foldable
#pragma omp parallel
  count();
// CLASS: foldable
#pragma omp parallel
  puts("once per thread");
// CLASS: foldable
#pragma omp parallel
  {
    unsigned ticket;
#pragma omp atomic capture
    ticket = out[2]++;
#pragma omp barrier
    out[3 + ticket] = out[2];
  }
  show("counts");
}
