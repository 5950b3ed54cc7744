// Each index array ends or starts at an inaccessible page, and holds wild
// values wherever the source does not use it as an index.
#include "test/programs/loops/trial.h"

#include <limits.h>

enum { WILD = INT_MAX };

KERNEL void gather(uint64_t *out, const uint64_t *table, int *index, int *map,
                   int n) {
  // AHEAD: 1 1
  for (int i = 0; i < n; i++)
    out[i] = table[index[i]] * 3;
}

KERNEL void downwards(uint64_t *out, const uint64_t *table, int *index,
                      int *map, int n) {
  uint64_t sum = 0, last = 7;
  // AHEAD: 2 2
  for (int i = n - 1; i >= 0; i -= 3) {
    sum = sum * 3 + last;
    last = table[map[index[i]]];
  }
  observe(sum), observe(last);
}

KERNEL void by_pointer(uint64_t *out, const uint64_t *table, int *index,
                       int *map, int n) {
  int *at = index;
  // AHEAD: 3 3
  for (; at != index + n; at++)
    out[map[map[*at]]] += *at;
  observe(at - index);
}

KERNEL void strided(uint64_t *out, const uint64_t *table, int *index, int *map,
                    int n) {
  long stride = 1 + n % 3;
  // AHEAD: 2 2
  for (long i = 0, at = 0; i < n / stride; i++, at += stride)
    out[i] = table[map[index[at]]];
}

// The second level would be loaded through an index that is not there yet.
KERNEL void written_ahead(uint64_t *out, const uint64_t *table, int *index,
                          int *map, int n) {
  for (int i = 1; i < n; i++)
    index[i] = WILD;
  // AHEAD: 1 1
  for (int i = 0; i < n - 1; i++) {
    out[i] = table[map[index[i]]];
    index[n > 0 ? i + map[n - 1] + 1 : 0] = i;
  }
}

static inline void step(uint64_t *out, const uint64_t *table,
                        const int *restrict from, int *restrict to,
                        const int *restrict map) {
  *out = table[map[*from]];
  *to = *out % 2;
}

// `restrict` holds within one call, not from one to the next.
KERNEL void inlined_restrict(uint64_t *out, const uint64_t *table, int *index,
                             int *map, int n) {
  int *volatile hidden = index + 1, *next = hidden;
  for (int i = 1; i < n; i++)
    index[i] = WILD;
  // AHEAD: 1 1
  for (int i = 0; i < n - 1; i++)
    step(out + i, table, index + i, next + i, map);
}

KERNEL void conditional(uint64_t *out, const uint64_t *table, int *index,
                        int *map, int n) {
  for (int i = 0; i < n; i++)
    index[i] = table[i] % 3 ? index[i] : WILD;
  // AHEAD: 2 2
  for (int i = 0; i < n; i++)
    if (index[i] != WILD)
      out[i] = table[map[index[i]]];
}

// The condition holds early, but no longer when its iteration comes.
KERNEL void condition_overwritten(uint64_t *out, const uint64_t *table,
                                  int *index, int *map, int n) {
  uint64_t *volatile hidden = out + 1, *next = hidden;
  for (int i = 0; i < n; i++)
    out[i] = 1;
  // AHEAD: IndexOverwritten
  for (int i = 0; i < n - 1; i++) {
    if (out[i])
      out[i] = table[index[(long)i * n]];
    next[i] = 0;
  }
}

KERNEL void guarded_division(uint64_t *out, const uint64_t *table, int *index,
                             int *map, int n) {
  // AHEAD: 1 1
  for (int i = 0; i < n; i++)
    if (index[i])
      out[i] = table[map[i] / index[i]];
}

KERNEL void divisor_written_ahead(uint64_t *out, const uint64_t *table,
                                  int *index, int *map, int n) {
  int *volatile hidden = index + 1, *next = hidden;
  for (int i = 0; i < n; i++)
    index[i] = i == 0;
  // AHEAD: IndexOverwritten
  for (int i = 0; i < n - 1; i++) {
    out[i] = table[(n - 1) / index[i]];
    next[i] = i + 1;
  }
}

KERNEL void floating(uint64_t *out, const uint64_t *table, int *index, int *map,
                     int n) {
  double sum = 0;
  // AHEAD: 1 1
  for (int i = 0; i < n; i++)
    sum = sum * 0.999 + (double)table[(long)(index[i] * 0.7)] * 1e-3;
  observe_bytes(&sum, sizeof sum);
}

int main(void) {
  static void (*const kernels[])(uint64_t *, const uint64_t *, int *, int *,
                                 int) = {
      gather,           downwards,
      by_pointer,       strided,
      written_ahead,    inlined_restrict,
      conditional,      condition_overwritten,
      guarded_division, divisor_written_ahead,
      floating};
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    for (int at_end = 0; at_end < 2; at_end++)
      EACH_TRIP_COUNT(n) {
        uint64_t *out = guarded(n * 8, at_end);
        uint64_t *table = scrambled(guarded(n * 8, at_end), n * 8);
        int *index = guarded(n * 4, at_end), *map = guarded(n * 4, at_end);
        for (int i = 0; i < n; i++) {
          index[i] = table[i] % n;
          map[i] = n - 1 - i;
        }
        kernels[k](out, table, index, map, n);
        observe_bytes(out, n * 8);
      }
    report_kernel(k);
  }
}
