// Loops that differ from one that is transformed only in what forbids it.
#include "trial.h"

#define BODY sum = sum * 3 + in[i]

KERNEL unsigned plain(unsigned *in, int n, unsigned sum) {
  // LOOP: transformed
  for (int i = 0; i < n; i++)
    BODY;
  return sum;
}

KERNEL unsigned atomic(unsigned *in, int n, unsigned sum) {
  // LOOP: left
  for (int i = 0; i < n; i++)
    sum = sum * 3 + __atomic_load_n(&in[i], __ATOMIC_RELAXED);
  return sum;
}

KERNEL unsigned fenced(unsigned *in, int n, unsigned sum) {
  // LOOP: left
  for (int i = 0; i < n; i++) {
    BODY;
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
  }
  return sum;
}

KERNEL unsigned assembly(unsigned *in, int n, unsigned sum) {
  // LOOP: left
  for (int i = 0; i < n; i++) {
    BODY;
    __asm__ volatile("" ::: "memory");
  }
  return sum;
}

KERNEL unsigned pragma(unsigned *in, int n, unsigned sum) {
#pragma clang loop unroll(disable) pipeline(disable)
  // LOOP: left
  for (int i = 0; i < n; i++)
    BODY;
  return sum;
}

__attribute__((minsize)) KERNEL unsigned small(unsigned *in, int n,
                                               unsigned sum) {
  // LOOP: left
  for (int i = 0; i < n; i++)
    BODY;
  return sum;
}

int main(void) {
  static unsigned in[LONGEST];
  unsigned (*const kernels[])(unsigned *, int, unsigned) = {
      plain, atomic, fenced, assembly, pragma, small};
  scrambled(in, sizeof in);
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    EACH_TRIP_COUNT(n)
      observe(kernels[k](in, n, k));
    report_kernel(k);
  }
}
