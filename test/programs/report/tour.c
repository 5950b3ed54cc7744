// Has a site of each sort that `adapt report` shows.
#include <stdio.h>

enum { N = 1 << 20, ROWS = 1 << 16, PER_ROW = N / ROWS };

static double x[N], y[N];
static int order[N], starts[ROWS + 1];
static _Thread_local int scratch;

__attribute__((noinline)) void scale(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    y[i] = 0.5 * y[i] + x[i];
}

__attribute__((noinline)) void remember(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    scratch += i;
}

__attribute__((noinline)) static long descend(int depth) {
  return depth ? descend(depth - 1) * descend(depth / 4) % 7 + depth : 1;
}

__attribute__((noinline)) void total(int n) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += x[i];
  y[0] = sum;
}

__attribute__((noinline)) void recurse(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    x[i] = descend(i);
}

__attribute__((noinline)) double gather(const double *from, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += from[order[i]];
  return sum;
}

__attribute__((noinline)) void multiply(double *restrict to, const double *from,
                                        int rows) {
  for (int row = 0; row < rows; row++) {
    double sum = 0;
    for (int at = starts[row]; at < starts[row + 1]; at++)
      sum += from[order[at]];
    to[row] = sum;
  }
}

int main(void) {
  for (unsigned i = 0; i < N; i++)
    order[i] = i * 40503 % N;
  for (int row = 0; row <= ROWS; row++)
    starts[row] = row * PER_ROW;
  for (int n = 16; n <= N; n *= 4)
    for (int round = 0; round < 4; round++)
      scale(n);
  for (int round = 0; round < 20; round++) {
    remember(100);
    recurse(4);
    total(100);
  }
  multiply(y, x, ROWS);
  printf("%g %d\n", gather(y, N), scratch);
}
