// Relies on trip counts, strides, overlaps and starting values being worked out
// anew for each entry of an inner loop.
#include "trial.h"

enum { SIDE = 75 };

KERNEL void triangle(unsigned (*a)[SIDE], int n) {
  for (int row = 1; row < n; row++)
    // LOOP: unroll esl
    for (int i = 2; i <= row; i++)
      a[row][i] += a[row][i - 2] * 3 + a[row - 1][i];
}

// Row and column cross at an element that moves with the outer loop.
KERNEL void cross(unsigned (*a)[SIDE], int n) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      a[i][k] += a[k][i] * 3 + a[k][n - 1 - i];
}

KERNEL void growing_lag(unsigned (*a)[SIDE], int n) {
  for (int lag = 0; lag < n; lag++)
    for (int i = lag; i < n; i++)
      a[0][i] += a[0][i - lag] * 2 + 1;
}

// The second loop starts where, and with what, the first one ended.
KERNEL void relay(unsigned (*a)[SIDE], int n) {
  unsigned sum = 0;
  for (int row = 0; row < n; row++) {
    int i = 0;
    for (int end = sum % n; i < end; i++)
      sum = sum * 3 + a[row][i];
    for (; i < n; i++)
      a[row][i] = sum = sum * 5 + a[row][i];
  }
}

KERNEL void sparse_rows(unsigned *restrict out, const int *start,
                        const unsigned *column, const unsigned *x, int rows) {
  for (int row = 0; row < rows; row++) {
    unsigned sum = row;
    // LOOP: transformed
    for (int i = start[row]; i < start[row + 1]; i++)
      sum = sum * 3 + x[column[i] % 64];
    out[row] = sum;
  }
}

int main(void) {
  static unsigned a[SIDE][SIDE];
  void (*const kernels[])(unsigned (*)[SIDE], int) = {triangle, cross,
                                                      growing_lag, relay};
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    for (int n = 0; n <= SIDE; n += 1 + n / 8) {
      kernels[k](scrambled(a, sizeof a), n);
      observe_bytes(a, sizeof a);
    }
    report_kernel(k);
  }
  int start[100] = {0}, rows = 0;
  EACH_TRIP_COUNT(n) {
    start[rows + 1] = start[rows] + n;
    rows++;
  }
  unsigned out[100];
  size_t bytes = start[rows] * sizeof(unsigned);
  sparse_rows(out, start, scrambled(guarded(bytes, 1), bytes), a[0], rows);
  observe_bytes(out, rows * sizeof *out);
  report("sparse_rows");
}
