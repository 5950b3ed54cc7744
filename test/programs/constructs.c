// Constructs that a team of one runs in program order.
#include "checksum.h"

static unsigned next[N];

__attribute__((noinline)) static void smooth(int n) {
#pragma omp for schedule(guided)
  for (int i = 0; i < n; i++)
    next[i] = out[(i + 1) % n] * 3 + i;
#pragma omp for
  for (int i = 0; i < n; i++)
    out[i] = next[n - 1 - i];
}

int main(void) {
  for (int n = 0; n <= opaque(N); n += 4) {
    unsigned once = 0, a = 0, b = 0, last = 0;
// CLASS: resizable
#pragma omp parallel
    for (int step = 0; step < 3; step++) {
      smooth(n);
#pragma omp single
      once = once * 5 + out[0];
#pragma omp masked
      once ^= step;
#pragma omp barrier
#pragma omp master
      once += 7;
#pragma omp barrier
#pragma omp for schedule(static, 2) nowait
      for (int i = 0; i < n; i++)
        out[i] += once;
#pragma omp for schedule(static, 2)
      for (int i = 0; i < n; i++)
        out[i] ^= i;
    }
// CLASS: resizable
#pragma omp parallel sections lastprivate(last) reduction(+ : once)
    {
#pragma omp section
      a = last = n + 1, once += 2;
#pragma omp section
      b = last = n + 2, once += 3;
    }
// CLASS: resizable
#pragma omp parallel masked
    a *= 3;
// CLASS: resizable
#pragma omp parallel for ordered schedule(dynamic, 2)
    for (int i = 0; i < n; i++) {
#pragma omp ordered
      printf("%u ", out[i]);
    }
    int steps = 0;
// CLASS: resizable
#pragma omp parallel
    while (steps < n) {
#pragma omp barrier
#pragma omp single
      steps += 5;
    }
    printf("%u %u %u %u %d ", once, a, b, last, steps);
    show("constructs");
  }
}
