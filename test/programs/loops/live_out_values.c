// Relies on values used after a loop coming from its last iterations, not from
// one that was started early, and on the final store having been made.
#include "trial.h"

KERNEL unsigned tail(unsigned *restrict out, const unsigned *restrict in,
                     int n) {
  unsigned newest = 11, older = 13, oldest = 17, x = 1, y = 2;
  const unsigned *cursor = in;
  // LOOP: transformed
  for (int i = 0; i < n; i++) {
    oldest = older;
    older = newest;
    newest = *cursor++;
    unsigned swap = x;
    x = y;
    y = swap;
    out[i] = newest * oldest + x;
  }
  unsigned stored = n ? out[n - 1] : 0;
  return newest + 3 * older + 5 * oldest + 7 * x + 9 * (cursor - in) + stored;
}

int main(void) {
  static unsigned in[LONGEST + 9], out[LONGEST + 9];
  unsigned hash = 0;
  EACH_TRIP_COUNT(n) {
    for (int i = 0; i < n + 8; i++)
      in[i] = i * i + n;
    hash = hash * 31 + tail(out, in, n);
    hash += out[n];
  }
  printf("%u\n", hash);
}
