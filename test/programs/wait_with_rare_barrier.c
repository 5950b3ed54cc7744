// A polling loop has a barrier, but not on the path that it takes.
// THREADS: 2 3
#include "checksum.h"
#include <stdatomic.h>

int main(void) {
  atomic_int flag = 0;
  int meet = opaque(0);
// CLASS: fixed
#pragma omp parallel
  {
    if (omp_get_thread_num() == 1)
      flag = 1;
    while (!flag)
      if (meet) {
#pragma omp barrier
      }
  }
}
