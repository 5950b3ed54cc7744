// Relies on no load going through an index or pointer that was read early: each
// is wild until shortly before the iteration that uses it.
#include "trial.h"

enum { SIZE = 64, WILD = -1000000000 };

KERNEL unsigned fixed_lag(const unsigned *restrict table,
                          const uint8_t *restrict map, int *restrict index,
                          int n) {
  unsigned sum = 0;
  // LOOP: unroll esl
  for (int i = 0; i < n; i++) {
    sum = sum * 3 + table[map[index[i]] % SIZE];
    index[i + 5] = sum % SIZE;
  }
  return sum;
}

KERNEL unsigned any_lag(const unsigned *table, const uint8_t *map,
                        const int *index, int *next, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) {
    sum = sum * 3 + table[map[index[i]] % SIZE];
    next[i] = sum % SIZE;
  }
  return sum;
}

KERNEL unsigned pointers(unsigned ***slot, unsigned **row, int lag, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) {
    sum = sum * 3 + ++**slot[i];
    slot[i + lag] = row + sum % SIZE;
  }
  return sum;
}

SUPPORT int *valid_until(int lag, int n) {
  static int index[LONGEST + SIZE];
  for (int i = 0; i < n + lag; i++)
    index[i] = i < lag ? i : WILD;
  return index;
}

int main(void) {
  static unsigned table[SIZE], *row[SIZE], **slot[LONGEST + SIZE];
  uint8_t *map = scrambled(guarded(SIZE, 1), SIZE);
  scrambled(table, sizeof table);
  for (int i = 0; i < SIZE; i++)
    row[i] = table + i;
  for (int lag = 1; lag < SIZE; lag += 1 + lag / 2)
    EACH_TRIP_COUNT(n) {
      observe(fixed_lag(table, map, valid_until(5, n), n));
      int *index = valid_until(lag, n);
      observe(any_lag(table, map, index, index + lag, n));
      for (int i = 0; i < n; i++)
        slot[i] = i < lag ? row + i : NULL;
      observe(pointers(slot, row, lag, n));
    }
  report("indices");
}
