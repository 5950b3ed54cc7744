// A region that is never entered may be undefined from its first instruction on.
#include <omp.h>
#include <stdio.h>

static int seen[64];

void mark(int *marks, int unused) {
  if (unused) {
#pragma omp parallel
    {
      marks[omp_get_thread_num()] = 1;
      __builtin_unreachable();
    }
  }
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < 64; i++)
    marks[i] += i;
}

int main(int argc, char **argv) {
  mark(seen, argc > 5);
  printf("%d\n", seen[63]);
}
