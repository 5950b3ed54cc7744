// Relies on no division being started for an iteration outside the loop, where
// it would trap, nor for a loop that does not run.
#include "trial.h"
#include <limits.h>

KERNEL unsigned by_elements(const int *a, const int *b, int n) {
  unsigned sum = 0;
  // LOOP: transformed
  for (int i = 0; i < n; i++)
    sum = sum * 3 + a[i] / b[i];
  return sum;
}

KERNEL unsigned by_counter(const int *a, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    sum = sum * 3 + a[i] % (n - i) + a[i] / (i + 1);
  return sum;
}

// A look-ahead stage would have to divide to find the address.
KERNEL unsigned probe(const int *table, const int *key, const int *size,
                      int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    sum = sum * 3 + table[(unsigned)key[i] % size[i]];
  return sum;
}

// Each divisor is zero until the iteration before has stored it.
KERNEL unsigned just_in_time(const int *table, unsigned *next,
                             const unsigned *size, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) {
    sum = sum * 3 + table[1000u % size[i]];
    next[i] = sum % 7 + 1;
  }
  return sum;
}

// The stride divides by zero when the loop is empty.
KERNEL unsigned spread(const int *a, unsigned length, unsigned n) {
  unsigned sum = 0;
  for (size_t i = 0; i < n; i++)
    sum = sum * 3 + a[i * (length / n)];
  return sum;
}

int main(void) {
  static int a[LONGEST + 8], b[LONGEST + 8];
  static unsigned size[LONGEST + 1];
  EACH_TRIP_COUNT(n) {
    scrambled(a, n * sizeof *a);
    for (int i = 0; i < n; i++)
      b[i] = i % 8 + 1;
    a[n] = INT_MIN;
    b[n] = -(n % 2);
    observe(by_elements(a, b, n));
    observe(by_counter(a, n));
    observe(probe(a, a, b, n));
    memset(size, 0, sizeof size);
    size[0] = 3;
    observe(just_in_time(a, size + 1, size, n));
    observe(spread(a, LONGEST, n));
  }
  report("division");
}
