// Relies on an inner region having its own team: its loop and barrier must not
// bind to the outer team, whose threads enter it unequally often.
#include <omp.h>
#include <stdio.h>

int main(void) {
  unsigned row[2][9] = {{0}}, hash = 0;
  omp_set_max_active_levels(1);
  for (unsigned round = 0; round < 200; round++) {
// CLASS: resizable
#pragma omp parallel for schedule(static) num_threads(2)
    for (int r = 0; r < 2; r++)
      for (int pass = 0; pass <= r; pass++) {
// CLASS: resizable
#pragma omp parallel
        {
#pragma omp for
          for (int i = 0; i < 9; i++)
            row[r][i] += round + i;
#pragma omp single
          row[r][0] ^= row[r][8];
        }
      }
    for (int i = 0; i < 9; i++)
      hash = hash * 31 + row[0][i] + 7 * row[1][i];
  }
  printf("%u\n", hash);
}
