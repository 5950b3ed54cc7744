// Relies on nothing being read or left unwritten past an early exit: the loop
// bound overstates the arrays, which end against an inaccessible page.
#include "trial.h"

KERNEL int copy_until_zero(unsigned *restrict out, const unsigned *table,
                           const int *index, int bound) {
  int i;
  for (i = 0; i < bound; i++) {
    out[i] = table[index[i]] + i;
    if (index[i] == 0)
      break;
  }
  return i;
}

int main(void) {
  unsigned table[8] = {3, 1, 4, 1, 5, 9, 2, 6}, hash = 0;
  EACH_TRIP_COUNT(n) {
    int *index = guarded((n + 1) * sizeof *index, 1);
    unsigned *out = guarded((n + 1) * sizeof *out, 1);
    for (int i = 0; i < n; i++)
      index[i] = i % 7 + 1;
    hash += copy_until_zero(out, table, index, n / 2);
    hash += copy_until_zero(out, table, index, n + 100000);
    for (int i = 0; i <= n; i++)
      hash = hash * 31 + out[i];
  }
  printf("%u\n", hash);
}
