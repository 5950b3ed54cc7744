// Relies on narrow counters wrapping where the source wraps them, and on trip
// counts that do not fit the counter's own type.
#include "trial.h"

KERNEL unsigned ring(unsigned *slot, uint8_t at, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++, at += 3)
    slot[at] = sum = sum * 3 + slot[(uint8_t)(at - 6)];
  return sum + at;
}

// Runs 256 times when `first` equals `end`.
KERNEL unsigned round_trip(const unsigned *in, uint8_t first, uint8_t end) {
  unsigned sum = 0;
  do
    sum = sum * 3 + in[first];
  while (++first != end);
  return sum;
}

// Runs 65,536 times for a count of zero.
KERNEL unsigned count_down(const uint8_t *in, uint16_t count) {
  unsigned sum = 0;
  do
    sum = sum * 3 + *in++;
  while (--count);
  return sum;
}

KERNEL unsigned signed_bytes(const unsigned *middle, int8_t first, int8_t end) {
  unsigned sum = 0;
  for (int8_t i = first; i != end; i = (int8_t)(i + 5))
    sum = sum * 3 + middle[i] + i;
  return sum;
}

int main(void) {
  unsigned *slot = scrambled(guarded(1024, 1), 1024);
  uint8_t *bytes = scrambled(guarded(65536, 1), 65536);
  EACH_TRIP_COUNT(n)
    observe(ring(slot, 250 - n, n));
  report("ring");
  for (int first = 0; first < 256; first += 51)
    for (int end = 0; end < 256; end++) {
      observe(round_trip(slot, first, end));
      observe(signed_bytes(slot + 128, first, end));
    }
  report("round_trip, signed_bytes");
  for (int n = 65533; n < 65536 + 70; n++)
    observe(count_down(bytes + (uint16_t)-n, n));
  report("count_down");
}
