// Workers inherit the caller's rounding mode, and a clone that knows its loop
// bounds must not do their arithmetic at compile time.
#include "checksum.h"
#include <fenv.h>
#include <math.h>

double result[4];

__attribute__((noinline)) static void compute(void) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < 4; i++)
    result[i] = 1.0 / (i + 7) + sinf(i + 0.7f);
}

int main(void) {
  compute();
  printf("%a %a %a %a\n", result[0], result[1], result[2], result[3]);
  fesetround(FE_UPWARD);
  compute();
  printf("%a %a %a %a\n", result[0], result[1], result[2], result[3]);
}
