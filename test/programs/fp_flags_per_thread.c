// Relies on floating-point exception flags being per thread: the caller sees
// the inexact result of its own iterations but not a worker's division by zero.
#include <fenv.h>
#include <stdio.h>
#pragma STDC FENV_ACCESS ON

int main(void) {
  double divisor[8] = {1009, 2, 4, 8, 16, 32, 64, 0}, quotient[8];
  int inexact = 0, by_zero = 0;
  for (int round = 0; round < 300; round++) {
    feclearexcept(FE_ALL_EXCEPT);
// CLASS: fixed
#pragma omp parallel for schedule(static) num_threads(2)
    for (int i = 0; i < 8; i++)
      quotient[i] = (round + 1) / divisor[i];
    inexact += fetestexcept(FE_INEXACT) != 0;
    by_zero += fetestexcept(FE_DIVBYZERO) != 0;
  }
  printf("%a %a %d %d\n", quotient[0], quotient[7], inexact, by_zero);
}
