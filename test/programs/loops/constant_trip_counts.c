// Relies on loops whose trip count is a constant, for which the tests around
// the kernel fold away and the vectoriser leaves no remainder loop.
#include "trial.h"

#define FIXED(n)                                                               \
  KERNEL void fixed##n(unsigned *restrict out, const unsigned *restrict in) {  \
    for (int i = 0; i < n; i++)                                                \
      out[i] = in[i] * 3 + 1;                                                  \
    for (int i = 3; i < n; i++)                                                \
      out[i] += out[i - 3] * in[i];                                            \
  }
#define COUNTS(X) X(5) X(11) X(64) X(67) X(256) X(259) X(1024)
COUNTS(FIXED)

#define CALL(n)                                                                \
  out = guarded(n * 4, 1);                                                     \
  fixed##n(out, scrambled(guarded(n * 4, 1), n * 4));                          \
  observe_bytes(out, n * 4);                                                   \
  report("fixed" #n);

int main(void) {
  unsigned *out;
  COUNTS(CALL)
}
