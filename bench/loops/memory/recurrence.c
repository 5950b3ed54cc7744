// A recurrence of distance three on arrays that fit in the first-level cache,
// where it waits for its own stores. The argument is "restrict" or "plain".
#include "../../drivers/sample.h"
#include "../../micro/stopwatch.h"

enum { ELEMENTS = 1000, CALLS = 50000 };

__attribute__((noinline)) void advance_plain(long n, double *a, const double *b,
                                             const double *c) {
  for (long i = 3; i < n; i++)
    a[i] = a[i - 3] * b[i] + c[i];
}

__attribute__((noinline)) void advance_restrict(long n, double *restrict a,
                                                const double *restrict b,
                                                const double *restrict c) {
  for (long i = 3; i < n; i++)
    a[i] = a[i - 3] * b[i] + c[i];
}

int main(int argc, char **argv) {
  require(argc == 2, "naming a version");
  void (*advance)(long, double *, const double *, const double *) =
      strcmp(argv[1], "restrict") == 0 ? advance_restrict : advance_plain;
  static double a[ELEMENTS], b[ELEMENTS], c[ELEMENTS];
  uint64_t seed = 1;
  for (int i = 0; i < ELEMENTS; i++) {
    a[i] = sample_noise(&seed);
    b[i] = sample_noise(&seed);
    c[i] = sample_noise(&seed);
  }

  double start = now_ns();
  for (int call = 0; call < CALLS; call++)
    advance(ELEMENTS, a, b, c);
  print_part(ELEMENTS, now_ns() - start, (long)CALLS * ELEMENTS);
  print_digest(sample_digest(0, a, sizeof a));
  return 0;
}
