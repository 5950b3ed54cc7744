// Relies on loops in a region, and in its clones, staying inside the share of
// the thread that runs them.
// FLAGS: -fopenmp -Wno-pass-failed
// TARGETS: native
#include "trial.h"

enum { ROWS = 5 };

KERNEL void recurrences(unsigned (*a)[LONGEST + 3], int n) {
#pragma omp parallel for
  for (int row = 0; row < ROWS; row++)
    // LOOP: unroll esl
    for (int i = 0; i < n; i++)
      a[row][i + 3] += a[row][i] * 3;
}

KERNEL unsigned gather(unsigned *out, const unsigned *table,
                       const uint8_t *index, int n) {
  unsigned sum = 0, last = 0;
#pragma omp parallel
  {
#pragma omp for reduction(+ : sum) lastprivate(last)
    for (int i = 0; i < n; i++)
      sum += last = table[index[i]] * i;
#pragma omp for simd schedule(static, 37)
    for (int i = 0; i < n; i++)
      out[i] = out[i] * 3 + index[i];
  }
  return n ? sum ^ last : 0;
}

int main(void) {
  static unsigned a[ROWS][LONGEST + 3];
  scrambled(a, sizeof a);
  EACH_TRIP_COUNT(n) {
    unsigned *out = scrambled(guarded(n * 4, 1), n * 4);
    recurrences(a, n);
    observe(gather(out, a[0], scrambled(guarded(n, 1), n), n));
    observe_bytes(out, n * 4);
  }
  observe_bytes(a, sizeof a);
  report("regions");
}
