// Relies on sequential order when the output overlaps either input at any small
// distance, ahead or behind, in loops that run forwards and backwards.
#include "trial.h"

KERNEL void up(unsigned *out, const unsigned *a, const unsigned *b, int n) {
  // LOOP: unroll esl
  for (int i = 0; i < n; i++)
    out[i] = a[i] * 3 + b[i];
}

KERNEL void down(unsigned *out, const unsigned *a, const unsigned *b, int n) {
  for (int i = n - 1; i >= 0; i--)
    out[i] = a[i] * 5 + b[n - 1 - i];
}

int main(void) {
  static unsigned data[LONGEST + 80];
  unsigned hash = 0, *out = data + 40;
  for (int da = -33; da <= 33; da++)
    EACH_TRIP_COUNT(n) {
      int db = (da + 33 + n) % 9 - 4;
      for (int i = 0; i < n + 80; i++)
        data[i] = i * i + 1;
      up(out, out + da, out + db, n);
      down(out, out + da, out + db, n);
      for (int i = 0; i < n + 80; i++)
        hash = hash * 31 + data[i];
    }
  printf("%u\n", hash);
}
