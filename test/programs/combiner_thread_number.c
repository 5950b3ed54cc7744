// In libomp's tree, the left thread of each pair runs the combiner.
// THREADS: 5 8
#include "checksum.h"

static unsigned merge(unsigned a, unsigned b) {
  out[omp_get_thread_num()]++;
  return a + b;
}
#pragma omp declare reduction(merge : unsigned : omp_out = merge(omp_out, omp_in))

int main(void) {
  unsigned sum = 0;
// CLASS: foldable|fixed
#pragma omp parallel for reduction(merge : sum)
  for (int i = 0; i < N; i++)
    sum += i;
  out[N - 1] = sum;
  show("merges");
}
