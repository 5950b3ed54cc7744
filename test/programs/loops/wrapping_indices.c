// Relies on a 32-bit index wrapping before it is added to a 64-bit pointer: the
// address then jumps by 4 GiB, so it is not affine.
#include "trial.h"

KERNEL unsigned read_across(const uint8_t *in, unsigned first, unsigned n) {
  unsigned sum = 0;
  for (unsigned i = 0; i < n; i++)
    sum = sum * 3 + in[first + i];
  return sum;
}

KERNEL void recur_across(uint8_t *a, unsigned first, unsigned end) {
  for (unsigned i = first; i != end; i++)
    a[i] = a[i - 2] * 3 + a[i + 1];
}

// A step of 2^32 - 1 walks backwards.
KERNEL unsigned step_across(const uint8_t *in, unsigned step, unsigned n) {
  unsigned sum = 0;
  for (unsigned i = 0; i < n; i++)
    sum = sum * 3 + in[i * step + 20];
  return sum;
}

int main(void) {
  enum { EDGE = 1 << 16, USED = 2 * LONGEST };
  const size_t size = (size_t)1 << 32;
  uint8_t *low = mmap(0, size + 2 * EDGE, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (low == MAP_FAILED)
    abort();
  low += EDGE;
  uint8_t *end = low + size;
  if (mprotect(low, EDGE, PROT_READ | PROT_WRITE) ||
      mprotect(end - EDGE, EDGE, PROT_READ | PROT_WRITE))
    abort();
  scrambled(low, USED);
  scrambled(end - USED, USED);
  EACH_TRIP_COUNT(n) {
    const int before[] = {-3, 0, 1, n / 2, n - 1, n, n + 3};
    for (unsigned k = 0; k < COUNT(before); k++) {
      recur_across(low, -before[k], n - before[k]);
      observe(read_across(low, -before[k] - 2, n + 4));
    }
    for (int step = -2; step <= 1; step++)
      observe(step_across(low, step, n));
  }
  report("wrapping");
}
