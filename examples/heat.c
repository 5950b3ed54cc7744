// Cools square plates of several sizes. The loops are written once, as usual,
// so the small plates fork as often as the large ones.
#include <stdio.h>
#include <stdlib.h>

static void diffuse(int n, const double *from, double *to) {
#pragma omp parallel for
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++) {
      int at = i * n + j;
      to[at] = 0.2 * (from[at] + from[at - 1] + from[at + 1] + from[at - n] +
                      from[at + n]);
    }
}

static void insulate_sides(int n, double *plate) {
#pragma omp parallel for
  for (int row = n; row < n * (n - 1); row += n) {
    plate[row] = plate[row + 1];
    plate[row + n - 1] = plate[row + n - 2];
  }
}

static int count_hot(int n, const double *plate) {
  int hot = 0;
#pragma omp parallel for reduction(+ : hot)
  for (int at = 0; at < n * n; at++)
    hot += plate[at] > 50;
  return hot;
}

static int cool(int n, int steps) {
  size_t cells = (size_t)n * n;
  double *plates = calloc(2 * cells, sizeof *plates);
  if (!plates)
    return EXIT_FAILURE;
  double *now = plates, *next = plates + cells;
  for (int at = 0; at < n; at++)
    now[at] = next[at] = 100;
  long hot = 0;
  for (int step = 0; step < steps; step++) {
    diffuse(n, now, next);
    insulate_sides(n, next);
    hot += count_hot(n, next);
    double *old = now;
    now = next;
    next = old;
  }
  printf("%4d x %-4d hot cells %ld, probe %a\n", n, n, hot, now[2 * n + n / 2]);
  free(plates);
  return EXIT_SUCCESS;
}

int main(void) {
  return cool(8, 150000) || cool(16, 100000) || cool(32, 20000) ||
         cool(768, 100);
}
