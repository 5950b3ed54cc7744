// Relies on lastprivate, conditional lastprivate and linear variables ending
// with the values of sequential execution, even when threads get no iterations.
#include <stdio.h>

int main(void) {
  unsigned hash = 0, out[32] = {0};
  for (int round = 0; round < 200; round++) {
    int n = round % 7 + 1, i, j, last = -1, hit = -1, cursor = 2;
// CLASS: resizable
#pragma omp parallel for collapse(2) lastprivate(i, j, last)
    for (i = 0; i < n; i++)
      for (j = 5; j > 0; j -= 2)
        last = i * 100 + j + round;
// Stock clang 19 leaves a conditional lastprivate variable undefined.
// CLASS: resizable
#if __clang_major__ > 19
#pragma omp parallel for schedule(static, 1) lastprivate(conditional : hit)
    for (int k = 0; k < n; k++)
      if (k == 0 || (k + round) % 3 == 0)
        hit = k;
#else
#pragma omp parallel for schedule(static, 1) lastprivate(hit)
    for (int k = 0; k < n; k++)
      hit = k;
#endif
// CLASS: resizable
#pragma omp parallel for linear(cursor : 3)
    for (int k = 0; k < n; k++) {
      out[cursor] += k + 1;
      cursor += 3;
    }
    hash = hash * 31 + i + 3 * j + 5 * last + 7 * hit + 11 * cursor;
    hash += out[round % 32];
  }
  printf("%u\n", hash);
}
