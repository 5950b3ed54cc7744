// Relies on `restrict` in a function inlined into the body holding for one call
// only: the next iteration reads what this one wrote.
#include "trial.h"

static inline void step(unsigned *restrict out, const unsigned *restrict in) {
  *out = *in * 3 + 1;
}

static inline void pair(unsigned *restrict out, const unsigned *restrict in) {
  out[0] = in[0] * 3 + in[1];
  out[1] = in[1] * 5 - in[0];
}

KERNEL void steps(unsigned *out, unsigned *in, int n) {
  // LOOP: unroll esl
  for (int i = 0; i < n; i++)
    step(out + i, in + i);
}

KERNEL void pairs(unsigned *out, unsigned *in, int n) {
  for (int i = 0; i < n / 2; i++)
    pair(out + 2 * i, in + 2 * i);
}

KERNEL void there_and_back(unsigned *out, unsigned *in, int n) {
  for (int i = 0; i < n; i++) {
    step(out + i, in + i);
    step(in + i, out + i + 1);
  }
}

int main(void) {
  static unsigned data[LONGEST + 40];
  void (*const kernels[])(unsigned *, unsigned *, int) = {steps, pairs,
                                                          there_and_back};
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    for (int distance = -9; distance <= 17; distance++) {
      // Within one call, the arguments must not overlap.
      if (kernels[k] == steps ? distance == 0 : abs(distance) < 2)
        continue;
      EACH_TRIP_COUNT(n) {
        scrambled(data, (n + 40) * 4);
        kernels[k](data + 10 + distance, data + 10, n);
        observe_bytes(data, (n + 40) * 4);
      }
    }
    report_kernel(k);
  }
}
