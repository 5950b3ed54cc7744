// Relies on no bound or counter being moved past the limit of its type when the
// loop is shortened by some stages or stepped by an unroll factor.
#include "trial.h"
#include <limits.h>

#define LOOPS(name, type)                                                      \
  KERNEL uint64_t name##_up(const unsigned *in, type first, type end) {        \
    uint64_t sum = 0;                                                          \
    for (type i = first; i < end; i++)                                         \
      sum = sum * 3 + in[i - first] + (i >> 1);                                \
    return sum;                                                                \
  }                                                                            \
  KERNEL uint64_t name##_down(const unsigned *in, type first, type end) {      \
    uint64_t sum = 0;                                                          \
    for (type i = end; i > first; i--)                                         \
      sum = sum * 3 + in[end - i] + (i >> 1);                                  \
    return sum;                                                                \
  }

LOOPS(int, int)
LOOPS(unsigned, unsigned)
LOOPS(long, long)
LOOPS(size, size_t)

// The span of the counter does not fit its type, although the trip count does.
KERNEL unsigned giant_steps(const unsigned *in, int first, int end) {
  unsigned sum = 0;
  for (int i = first; i < end; i += 1 << 26)
    sum = sum * 3 + *in++ + i;
  return sum;
}

#define BOTH(name, first)                                                      \
  observe(name##_up(in, first, (first) + n));                                  \
  observe(name##_down(in, first, (first) + n))

int main(void) {
  EACH_TRIP_COUNT(n) {
    unsigned *in = scrambled(guarded(n * 4, n % 2), n * 4);
    BOTH(int, INT_MIN);
    BOTH(int, INT_MAX - n);
    BOTH(unsigned, UINT_MAX - n);
    BOTH(unsigned, 0x80000000u - n / 2);
    BOTH(long, LONG_MIN);
    BOTH(long, LONG_MAX - n);
    BOTH(size, 0);
    BOTH(size, SIZE_MAX - n);
    BOTH(size, SIZE_MAX / 2 - n / 2);
    if (n < 64)
      observe(giant_steps(in, INT_MIN, INT_MIN + ((long)n << 26)));
  }
  report("limits");
}
