// Relies on recurrences of distance one to four reading what earlier iterations
// stored, and on an empty loop not reading its starting values at all.
#include "trial.h"

#define RECURRENCE(name, distance)                                             \
  KERNEL void name(unsigned *a, int n) {                                       \
    for (int i = 0; i < n; i++)                                                \
      a[i + distance] += a[i] * 3 + (a[i + distance - 1] >> 2);                \
  }

RECURRENCE(lag1, 1)
RECURRENCE(lag2, 2)
RECURRENCE(lag3, 3)
RECURRENCE(lag4, 4)

int main(void) {
  static unsigned a[LONGEST + 13];
  void (*kernel[])(unsigned *, int) = {lag1, lag2, lag3, lag4};
  unsigned hash = 0;
  for (int k = 0; k < 4; k++)
    EACH_TRIP_COUNT(n) {
      for (int i = 0; i < n + 8; i++)
        a[i] = i * i + 1;
      kernel[k](n ? a : NULL, n);
      for (int i = 0; i < n + 8; i++)
        hash = hash * 31 + a[i];
    }
  printf("%u\n", hash);
}
