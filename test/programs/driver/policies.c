// Runs the regions that its arguments name.
#include <stdio.h>
#include <string.h>

static double a[64][64];

__attribute__((noinline)) void flat(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[0][i] += 1;
}

__attribute__((noinline)) void nest(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] += i;
}

__attribute__((noinline)) double sum(int n) {
  double total = 0;
#pragma omp parallel for reduction(+ : total)
  for (int i = 0; i < n; i++)
    total += a[0][i];
  return total;
}

// About a nanosecond for each turn on a fast core, and never less than 0.5.
static unsigned long churn(unsigned long turns) {
  unsigned long state = 1;
  while (turns--)
    state = (state ^ state >> 7) * 6364136223846793005U + 1;
  return state;
}

// Only the last thread has work, before a barrier and before a reduction.
__attribute__((noinline)) unsigned long waits(int n, unsigned long turns) {
  unsigned long total = 0;
#pragma omp parallel
  {
#pragma omp for schedule(static)
    for (int i = 0; i < n; i++)
      a[1][i] = (double)churn(turns * (i == n - 1));
#pragma omp for schedule(static) reduction(+ : total)
    for (int i = 0; i < n; i++)
      total += churn(turns * (i == n - 1));
  }
  return total;
}

__attribute__((noinline)) void works(int n, unsigned long turns) {
#pragma omp parallel for schedule(static)
  for (int i = 0; i < n; i++)
    a[2][i] = (double)churn(turns * (i == 0));
}

__attribute__((noinline)) void tasks(int n) {
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; i++) {
#pragma omp task
    a[3][i] += i;
  }
}

int main(int argc, char **argv) {
  unsigned long turns = argc > 2 ? 100 : 150000000, total = 0;
  for (char **word = argv + 1; *word; word++)
    for (int i = 0; i < 20; i++) {
      if (!strcmp(*word, "flat"))
        flat(16);
      else if (!strcmp(*word, "nest"))
        nest(8);
      else if (!strcmp(*word, "sum"))
        total += (unsigned long)sum(16);
      else if (!strcmp(*word, "tasks"))
        tasks(16);
      else if (!strcmp(*word, "waits") && i < 2)
        total += waits(60, i ? 1 : turns);
      else if (!strcmp(*word, "works") && i < 2)
        works(60, i ? 1 : turns);
    }
  for (int i = 0; i < 64; i++)
    for (int j = 0; j < 64; j++)
      total += (unsigned long)(a[i][j] / 4);
  printf("%lu\n", total);
}
