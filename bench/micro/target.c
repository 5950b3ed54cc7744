// One target region, with little or much work for each element that it moves.
#include "stopwatch.h"

#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) void axpy(int n, const double *x, double *y) {
#pragma omp target teams distribute parallel for map(to : x[0 : n])            \
    map(tofrom : y[0 : n])
  for (int i = 0; i < n; i++)
    y[i] += 2 * x[i];
}

// Adds the same as axpy, by a long way round.
__attribute__((noinline)) void series(int n, const double *x, double *y) {
#pragma omp target teams distribute parallel for map(to : x[0 : n])            \
    map(tofrom : y[0 : n])
  for (int i = 0; i < n; i++) {
    double sum = x[i];
    for (int term = 0; term < 60; term++)
      sum = sum / 2 + x[i];
    y[i] += sum;
  }
}

int main(int argc, char **argv) {
  enum { LEAST_CALLS = 12 };
  int n = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 0;
  double *x = n > 0 ? calloc(2 * (size_t)n, sizeof *x) : NULL;
  if (!x) {
    fputs("usage: target axpy|series ELEMENTS\n", stderr);
    return EXIT_FAILURE;
  }
  double *y = x + n;
  void (*kernel)(int, const double *, double *) =
      strcmp(argv[1], "series") == 0 ? series : axpy;
  for (int i = 0; i < n; i++)
    x[i] = 1 + i % 7;

  // The first call starts the device. Whatever is learned after it counts.
  kernel(n, x, y);
  long calls = 0;
  double start = now_ns();
  do
    for (int burst = 0; burst <= 4096 / n; burst++, calls++)
      kernel(n, x, y);
  while (calls < LEAST_CALLS || now_ns() - start < MEASURED_NS);
  print_part(n, now_ns() - start, calls);

  int wrong = 0;
  for (int i = 0; i < n; i++)
    wrong += y[i] != 2 * x[i] * (double)(calls + 1);
  printf("%d wrong elements\n", wrong);
  free(x);
  return 0;
}
