// A logical thread on a fiber ends the process while the others wait.
// THREADS: 2 5
#include "checksum.h"

static void last_words(void) { show("at exit"); }

int main(void) {
  atexit(last_words);
// CLASS: foldable
#pragma omp parallel
  {
    out[omp_get_thread_num()] = omp_get_level();
#pragma omp barrier
    if (omp_get_thread_num() == 1)
      exit(3);
#pragma omp barrier
  }
}
