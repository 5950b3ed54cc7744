// Relies on volatile accesses keeping their order: two mappings of one file
// have different addresses, yet a store through one shows through the other.
#include "trial.h"
#include <sys/mman.h>
#include <unistd.h>

KERNEL void relay(volatile unsigned *out, const volatile unsigned *in, int n) {
  // LOOP: left
  for (int i = 0; i < n; i++)
    out[i + 1] = in[i] * 3 + i;
}

int main(void) {
  enum { BYTES = 1 << 16, ACCESS = PROT_READ | PROT_WRITE };
  FILE *file = tmpfile();
  if (!file || ftruncate(fileno(file), BYTES))
    return 1;
  volatile unsigned *out = mmap(0, BYTES, ACCESS, MAP_SHARED, fileno(file), 0);
  volatile unsigned *in = mmap(0, BYTES, ACCESS, MAP_SHARED, fileno(file), 0);
  if (out == MAP_FAILED || in == MAP_FAILED)
    return 1;
  unsigned hash = 0;
  EACH_TRIP_COUNT(n) {
    out[0] = n + 1;
    relay(out, in, n);
    for (int i = 0; i <= n; i++)
      hash = hash * 31 + in[i];
  }
  printf("%u\n", hash);
}
