// Collapsed, triangular, transformed, narrow and pointer loops.
#include "checksum.h"

int main(void) {
  for (int n = 0; n < opaque(7); n++) {
// CLASS: resizable
#pragma omp parallel for collapse(3) schedule(dynamic, 2)
    for (int i = 0; i < n; i++)
      for (long j = 2; j > 0; j--)
        for (unsigned k = 0; k < 3; k++)
          out[i * 6 + (j - 1) * 3 + k] += i + j * k;
// CLASS: resizable
#pragma omp parallel for collapse(2) schedule(static, 3)
    for (int i = 0; i < n; i++)
      for (int j = i; j < n; j++)
        out[i * 6 + j] += i * j + 1;
// CLASS: resizable
#pragma omp parallel for
    for (unsigned *p = out; p != out + 5 * n; p++)
      *p += p - out;
// CLASS: resizable
#pragma omp parallel for schedule(static, 2)
    for (signed char c = 127 - n; c < 127; c++)
      out[127 - c] += c;
// CLASS: resizable
#pragma omp parallel for
#pragma omp tile sizes(2, 4)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < 6; j++)
        out[i * 6 + j] += i - j;
// CLASS: resizable
#pragma omp parallel for
#pragma omp unroll partial(4)
    for (int i = 0; i < 5 * n; i++)
      out[i] *= 3;
    show("shapes");
  }
}
