// Multiplies a matrix in compressed sparse rows by a vector, which is the
// table. Rows have 1 to 63 entries, in random columns.
#include "table.h"

enum { LONGEST_ROW = 63 };

__attribute__((noinline)) void multiply(int rows, const int *row_start,
                                        const uint32_t *column,
                                        const double *value, const double *x,
                                        double *y) {
  for (int row = 0; row < rows; row++) {
    double sum = 0;
    for (int k = row_start[row]; k < row_start[row + 1]; k++)
      sum += value[k] * x[column[k]];
    y[row] = sum;
  }
}

int main(int argc, char **argv) {
  size_t columns = table_entries(argc, argv, sizeof(double));
  double *x = allocate(columns, sizeof *x);
  for (size_t i = 0; i < columns; i++)
    x[i] = (double)(i % 1000);
  uint32_t *column = random_indices(columns);
  double *value = allocate(LOOKUPS, sizeof *value);
  uint64_t seed = 2;
  for (int k = 0; k < LOOKUPS; k++)
    value[k] = sample_noise(&seed);
  int *row_start = allocate(LOOKUPS + 1, sizeof *row_start);
  int rows = 0;
  for (int end = 0; end < LOOKUPS;) {
    end += 1 + (int)(LONGEST_ROW * sample_noise(&seed));
    row_start[++rows] = end < LOOKUPS ? end : LOOKUPS;
  }
  // Written now, so that its page faults are not timed.
  double *y = allocate(rows, sizeof *y);
  for (int row = 0; row < rows; row++)
    y[row] = 1;

  double start = now_ns();
  for (int pass = 0; pass < PASSES; pass++)
    multiply(rows, row_start, column, value, x, y);
  print_lookup_time(start);
  print_digest(sample_digest(0, y, rows * sizeof *y));
  free(y);
  free(row_start);
  free(value);
  free(column);
  free(x);
  return 0;
}
