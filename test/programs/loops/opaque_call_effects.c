// Relies on a call seeing every earlier store and on later loads seeing the
// call's stores; the callee is compiled separately.
#include "trial.h"

unsigned inspect(int i);
unsigned in[LONGEST + 9], out[LONGEST + 9];

KERNEL unsigned step(int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) {
    out[i + 1] = out[i] * 3 + in[i];
    sum = sum * 5 + inspect(i);
  }
  return sum;
}

int main(void) {
  unsigned hash = 0;
  EACH_TRIP_COUNT(n) {
    for (int i = 0; i < n + 8; i++)
      in[i] = out[i] = i + n;
    hash = hash * 31 + step(n);
  }
  printf("%u\n", hash);
}
