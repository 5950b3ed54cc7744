// Captures of every kind, and more of them than fit in registers.
#include "checksum.h"
#include <complex.h>

int main(void) {
  int n = opaque(6), grid[n][n + 1];
  char a = 1;
  short b = -2;
  float c = 3.5f;
  double d = -4.25;
  long double e = 5;
  __int128 f = 6;
  double complex g = 7 + 8 * I;
  struct {
    int x, y[5];
  } h = {9, {10}};
  int p = n, q = n + 1, r = n + 2, s = n + 3, t = n + 4, u = n + 5, *alias = &p;
// CLASS: resizable
#pragma omp parallel for firstprivate(a, b, c, d, e, f, g, h) if (n > 2)
  for (int i = 0; i < n; i++) {
    grid[i][n] = a + b * i + c * d + e + (int)f + cimag(g) + h.y[i % 5];
    out[i] = grid[i][n] + p + q * r + s * t + u;
  }
// CLASS: resizable
#pragma omp parallel
#pragma omp single
  {
    p = 1;
    *alias += 2;
    out[9] = p;
  }
  show("captures");
}
