// Stock runs every region here on the same team, so each thread keeps its data.
// THREADS: 3 8
#include "checksum.h"

static unsigned own;
#pragma omp threadprivate(own)

// The region's summary does not show that its callee has thread-local data.
static unsigned update(void) { return own = own * 3 + omp_get_thread_num(); }
static unsigned (*volatile hidden)(void) = update;

int main(void) {
  for (int round = 0; round < 60; round++) {
// CLASS: fixed
#pragma omp parallel
    out[omp_get_thread_num()] = hidden();
// CLASS: resizable
#pragma omp parallel for
    for (int i = 0; i < N; i++)
      out[i] += i;
// CLASS: foldable
#pragma omp parallel
    out[omp_get_thread_num()] *= 5;
    show("kept");
  }
}
