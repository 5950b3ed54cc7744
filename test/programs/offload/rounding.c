// Each result is zero unless the product and the sum are fused.
#include "cases.h"

static long variables(int *a, int *b, int n) {
  double x = a[1] * 0.1, y = b[3] * 0.7, z = -x * y;
#pragma omp target map(z)
  z = x * y + z;
  return (long)(z * 0x1p70);
}

static long constants(int *a, int *b, int n) {
  double z = 0;
#pragma omp target map(z)
  {
    double x = 0.1, y = 0.7;
    z = x * y - 0.06999999999999999;
  }
  return (long)(z * 0x1p70);
}

MAIN(CASE(constants), CASE(variables))
