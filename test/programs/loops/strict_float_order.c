// Relies on floating-point operations keeping their order, their rounding to
// float on a store, and the sign of zero.
#include "trial.h"

KERNEL double total(const double *a, int n, double sum) {
  // LOOP: transformed
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

KERNEL void smooth(float *y, const double *x, int n) {
  for (int i = 0; i < n; i++)
    y[i + 2] = (y[i + 1] + x[i]) / 3 - y[i] / 7.0;
}

int main(void) {
  static double x[LONGEST], zeros[LONGEST];
  static float y[LONGEST + 2] = {0.1f, 0.2f};
  for (int i = 0; i < LONGEST; i++) {
    x[i] = (i % 4 == 1 ? 1e9 : i % 4 == 3 ? -1e9 : 1) / (i / 4 + 3);
    zeros[i] = -0.0;
  }
  EACH_TRIP_COUNT(n) {
    smooth(y, x, n);
    printf("%a %a %a\n", total(x, n, 0.1), total(zeros, n, -0.0), y[n + 1]);
  }
}
