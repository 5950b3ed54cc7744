// Relies on a recurrence whose distance is known only at run time, and may be
// zero or negative, even though the array is reached through restrict.
#include "trial.h"

KERNEL void lag(unsigned *restrict a, int distance, int n) {
  // LOOP: unroll esl
  for (int i = 0; i < n; i++)
    a[i] = a[i - distance] * 3 + a[i - 1] + i;
}

int main(void) {
  static unsigned a[LONGEST + 40];
  unsigned hash = 0;
  for (int distance = -17; distance <= 17; distance++)
    EACH_TRIP_COUNT(n) {
      for (int i = 0; i < n + 40; i++)
        a[i] = i * i + 1;
      lag(a + 20, distance, n);
      for (int i = 0; i < n + 40; i++)
        hash = hash * 31 + a[i];
    }
  printf("%u\n", hash);
}
