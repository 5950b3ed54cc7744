// Relies on loops that compare pointers ending on the same element, and leaving
// their pointers where the source leaves them.
#include "trial.h"

KERNEL unsigned *until_equal(unsigned *restrict out, const uint16_t *in,
                             const uint16_t *end) {
  unsigned sum = 0;
  // LOOP: transformed
  while (in != end)
    *out++ = sum = sum * 3 + *in++;
  return out;
}

KERNEL unsigned backwards(const unsigned *begin, const unsigned *p) {
  unsigned sum = 0;
  while (p > begin)
    sum = sum * 3 + *--p;
  return sum;
}

// The length need not be a multiple of the step.
KERNEL const uint8_t *triples(const uint8_t *p, const uint8_t *end,
                              unsigned *result) {
  unsigned sum = 0;
  for (; end - p >= 3; p += 3)
    sum = sum * 3 + p[0] * p[2];
  *result = sum;
  return p;
}

KERNEL unsigned *meet(unsigned *low, unsigned *high) {
  for (; low < high; low++) {
    unsigned kept = *low;
    *low = *--high * 3;
    *high = kept + 1;
  }
  return high;
}

int main(void) {
  for (int at_end = 0; at_end < 2; at_end++)
    EACH_TRIP_COUNT(n) {
      uint16_t *in = scrambled(guarded(n * 2, at_end), n * 2);
      unsigned *out = guarded(n * 4, at_end), sum;
      uint8_t *bytes = (uint8_t *)out;
      observe(until_equal(out, in, in + n) - out);
      observe(backwards(out, out + n));
      observe(triples(bytes, bytes + n * 4, &sum) - bytes);
      observe(sum);
      observe(meet(out, out + n) - out);
      observe_bytes(out, n * 4);
    }
  report("pointers");
}
