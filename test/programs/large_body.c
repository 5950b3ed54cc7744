// Regions that are too large for a serial clone, and so run their own code alone.
#include "checksum.h"

#define TWICE(code) code code
#define STIR(x) TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(x = (x ^ x >> 7) * 2654435761u + i;)))))))

static unsigned cells[N];

static void stir_in_callee(void) {
#pragma omp for schedule(runtime)
  for (int i = 0; i < N; i++)
    cells[i] += i;
}

int main(void) {
  unsigned sum = 0, last = 0, turns = 0;
// CLASS: resizable
#pragma omp parallel for schedule(dynamic, 3) reduction(+ : sum) lastprivate(last)
  for (int i = 0; i < N; i++) {
    last = i;
    STIR(last)
    sum += cells[i] = last;
  }
// CLASS: resizable
#pragma omp parallel
  {
#pragma omp for schedule(static, 5)
    for (int i = 0; i < N; i++) {
      unsigned x = cells[i];
      STIR(x)
      cells[i] = x;
    }
#pragma omp single
    turns++;
    stir_in_callee();
  }
  for (int i = 0; i < N; i++)
    sum = sum * 31 + cells[i];
  printf("%u %u %u\n", sum, last, turns);
}
