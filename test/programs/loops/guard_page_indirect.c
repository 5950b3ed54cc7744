// Relies on index arrays never being read ahead of the last iteration: both
// levels of a double indirection end flush against an inaccessible page.
#include "trial.h"

KERNEL unsigned gather(const unsigned *table, const int *map, const int *index,
                       int n) {
  unsigned sum = 0;
  // LOOP: transformed
  for (int i = 0; i < n; i++)
    sum = sum * 3 + table[map[index[i]]];
  return sum;
}

int main(void) {
  unsigned hash = 0;
  for (int at_end = 1; at_end >= 0; at_end--)
    EACH_TRIP_COUNT(n) {
      unsigned *table = guarded(n * sizeof *table, at_end);
      int *map = guarded(n * sizeof *map, at_end);
      int *index = guarded(n * sizeof *index, at_end);
      for (int i = 0; i < n; i++) {
        table[i] = i * i + 1;
        map[i] = n - 1 - i;
        index[i] = i * 7 % n;
      }
      hash = hash * 31 + gather(table, map, index, n);
    }
  printf("%u\n", hash);
}
