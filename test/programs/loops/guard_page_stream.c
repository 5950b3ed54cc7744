// Relies on a loop touching nothing outside its arrays, which sit flush against
// an inaccessible page, first at their end and then at their start.
#include "trial.h"

KERNEL void combine(unsigned *restrict out, const unsigned *restrict in,
                    int n) {
  unsigned carry = 1;
  // LOOP: transformed
  for (int i = 0; i < n; i++)
    out[i] = carry = carry * 3 + in[i];
}

int main(void) {
  unsigned hash = 0;
  for (int at_end = 1; at_end >= 0; at_end--)
    EACH_TRIP_COUNT(n) {
      unsigned *in = guarded(n * sizeof *in, at_end);
      unsigned *out = guarded(n * sizeof *out, at_end);
      for (int i = 0; i < n; i++)
        in[i] = i * i + 1;
      combine(out, in, n);
      for (int i = 0; i < n; i++)
        hash = hash * 31 + out[i];
    }
  printf("%u\n", hash);
}
