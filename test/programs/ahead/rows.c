// Sparse rows whose column array ends at an inaccessible page, with empty rows,
// with rows that go backwards, and in nests that only look like sparse rows.
#include "test/programs/loops/trial.h"

KERNEL void product(double *y, const double *x, int *start, const int *column,
                    const long *map, int n) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    // AHEAD: 2 2 across rows
    for (int j = start[i]; j < start[i + 1]; j++)
      sum += x[map[column[j]]];
    y[i] = sum;
  }
}

KERNEL void transposed(double *y, const double *x, int *start,
                       const int *column, const long *map, int n) {
  const unsigned *bound = (unsigned *)start;
  for (int i = 0; i < n; i++)
    // AHEAD: 2 2 across rows
    for (unsigned j = bound[i]; j < bound[i + 1]; j++)
      y[map[column[j]]] += x[i];
}

// The rows of the second half, whose columns do not exist, are never run.
KERNEL void some_rows(double *y, const double *x, int *start, const int *column,
                      const long *map, int n) {
  for (int i = n / 2; i < n; i++)
    start[i + 1] = start[i] + 1000;
  for (int i = 0; i < n; i++)
    if (x[i] < n / 2)
      // AHEAD: 2 2
      for (int j = start[i]; j < start[i + 1]; j++)
        y[i] += x[map[column[j]]];
}

// Here a row does not begin where the one before it ended.
KERNEL void every_other_row(double *y, const double *x, int *start,
                            const int *column, const long *map, int n) {
  for (int i = 0; i + 1 < n; i += 2)
    // AHEAD: 2 2
    for (int j = start[i]; j < start[i + 1]; j++)
      y[i] += x[map[column[j]]];
}

// The last bound is far too large until just before it is read.
KERNEL void bounds_written(double *y, const double *x, int *start,
                           const int *column, const long *map, int n) {
  int last = start[n];
  start[n] = n > 1 ? 1 << 30 : last;
  for (int i = 0; i < n; i++) {
    // AHEAD: 2 2
    for (int j = start[i]; j < start[i + 1]; j++)
      y[i] += x[map[column[j]]];
    if (i == n - 2)
      start[n] = last;
  }
}

int main(void) {
  static void (*const kernels[])(double *, const double *, int *, const int *,
                                 const long *, int) = {
      product, transposed, some_rows, every_other_row, bounds_written};
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    for (int backwards = 0; backwards < 2; backwards++)
      EACH_TRIP_COUNT(n) {
        int *start = scrambled(guarded((n + 1) * 4, 1), (n + 1) * 4),
            most = start[0] = 0;
        for (int i = 1; i <= n; i++) {
          int next = start[i - 1] + (start[i] & 7) - (backwards ? 3 : 0);
          start[i] = next < 0 ? 0 : next;
          most = start[i] > most ? start[i] : most;
        }
        int *column = guarded(most * 4, 1);
        long *map = guarded(n * 8, 1);
        double *x = guarded(n * 8, 1), *y = guarded(n * 8, 1);
        for (int j = 0; j < most; j++)
          column[j] = j * 7 % n;
        for (int i = 0; i < n; i++)
          x[i] = i + 0.1, map[i] = n - 1 - i;
        kernels[k](y, x, start, column, map, n);
        observe_bytes(y, n * 8);
      }
    report_kernel(k);
  }
}
