// Relies on values that only pass from variable to variable, in cycles or in
// chains longer than the kernel, being in the right ones after the loop.
#include "trial.h"

KERNEL void cycles(const unsigned *in, int n, unsigned a, unsigned b) {
  unsigned x = 3, y = 5, z = 7, sum = 0;
  // LOOP: transformed
  for (int i = 0; i < n; i++) {
    unsigned first = a, second = x;
    a = b, b = first;
    x = y, y = z, z = second;
    sum = sum * 3 + in[i] * a + z;
  }
  observe(a), observe(b), observe(x), observe(y), observe(z), observe(sum);
}

KERNEL void delay_line(const unsigned *in, int n, unsigned a, unsigned b) {
  unsigned c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, j = 9;
  for (int i = 0; i < n; i++) {
    unsigned oldest = j;
    j = h, h = g, g = f, f = e, e = d, d = c, c = b, b = a;
    a = in[i] * 3 + oldest;
  }
  observe(a), observe(c), observe(f), observe(h), observe(j);
}

// The chain starts from a value that the loop does not compute.
KERNEL void settling(const unsigned *in, int n, unsigned a, unsigned b) {
  unsigned c = 3, d = 4, before = 5, sum = 0;
  for (int i = 0; i < n; i++) {
    sum = sum * 3 + (in[i] ^ d) + before;
    d = c, c = b, b = a;
    before = i;
  }
  observe(sum), observe(d), observe(before);
}

KERNEL void many_results(const unsigned *in, int n, unsigned a, unsigned b) {
  unsigned loaded = 0, product = 0, previous = 0, best = 0, where = 0;
  _Bool odd = 0;
  double real = 0;
  const unsigned *last = in;
  // LOOP: transformed
  for (int i = 0; i < n; i++) {
    last = in + i;
    loaded = *last;
    product = loaded * b;
    previous = a;
    a = a * 3 + product;
    odd ^= product > a;
    where = loaded > best ? i : where;
    best = loaded > best ? loaded : best;
    real = real * 0.5 + loaded;
  }
  observe(loaded), observe(product), observe(previous), observe(a);
  observe(odd), observe(where), observe(last - in), observe(real * 1e6);
}

int main(void) {
  void (*const kernels[])(const unsigned *, int, unsigned, unsigned) = {
      cycles, delay_line, settling, many_results};
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    EACH_TRIP_COUNT(n)
      kernels[k](scrambled(guarded(n * 4, 1), n * 4), n, n + 11, 77);
    report_kernel(k);
  }
}
