// Relies on a division running only when its guard holds and only for real
// iterations, including when the quotient forms an address.
#include "trial.h"
#include <limits.h>

KERNEL unsigned divide(const int *a, const int *b, const unsigned *table,
                       int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) {
    if (b[i] != 0 && !(a[i] == INT_MIN && b[i] == -1))
      sum += table[a[i] / b[i] & 7];
    sum = sum * 3 + table[100000 / (n - i) & 7];
  }
  return sum;
}

int main(void) {
  static int a[LONGEST], b[LONGEST];
  const unsigned table[8] = {31, 41, 59, 26, 53, 58, 97, 93};
  unsigned hash = 0;
  for (int i = 0; i < LONGEST; i++) {
    a[i] = i % 3 ? i * 11 : INT_MIN;
    b[i] = i % 5 - 2;
  }
  EACH_TRIP_COUNT(n)
    hash = hash * 31 + divide(a, b, table, n);
  printf("%u\n", hash);
}
