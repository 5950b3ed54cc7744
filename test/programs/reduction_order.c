// The partial sums differ so much in size that each order has its own bits.
// THREADS: 3
#include "checksum.h"

static float term(int i) { return (i % 3 ? 1.0f : -977.0f) / (i % 11 + 1); }

// Whether adding the unused terms to `start`, in some order, gives `sum`.
static int some_order_gives(float sum, float start, unsigned unused) {
  int found = !unused && start == sum;
  for (int i = 0; unused >> i; i++)
    if (unused >> i & 1)
      found |= some_order_gives(sum, start + term(i), unused & ~(1 << i));
  return found;
}

// A construct in a callee keeps a region from being split.
__attribute__((noinline)) static void add_terms(float *sum, int n) {
#pragma omp for reduction(+ : sum[0 : 1])
  for (int i = 0; i < n; i++)
    *sum += term(i);
}

int main(void) {
  for (int round = 0; round < 3 * 32; round++) {
    int team = 2 + round % 32, n = team < 5 ? team : round / 32 * 20 + 11;
    float sums[3] = {0.1f, 0.1f, 0.1f}, sum = 0.1f;
// CLASS: foldable
#pragma omp parallel for num_threads(team) reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += term(i);
    sums[0] = sum;
// CLASS: foldable
#pragma omp parallel num_threads(team)
    {
      add_terms(&sums[1], n);
#pragma omp masked filter(1)
      sums[2] = sums[1];
    }
    for (int i = 0; i < 3; i++)
      if (team < 5)
        printf("%d\n", some_order_gives(sums[i], 0.1f, (1 << team) - 1));
      else
        printf("%d threads: %a\n", team, sums[i]);
  }
}
