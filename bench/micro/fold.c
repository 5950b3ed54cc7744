// A short region that observes its team: two loops with a barrier between them,
// a floating-point reduction and a slot for each thread.
#include "stopwatch.h"

#ifdef _OPENMP
#include <omp.h>
#else
static int omp_get_thread_num(void) { return 0; }
#endif

enum { ELEMENTS = 400, MOST_THREADS = 4096, CALLS_PER_BURST = 256 };

static double x[ELEMENTS], y[ELEMENTS], peaks[MOST_THREADS];

// External, so that the compiler cannot specialise it for its one caller.
__attribute__((noinline)) double mirror_product(int n, const double *from,
                                                double *to, double *slots) {
  double sum = 0;
#pragma omp parallel
  {
    double peak = 0;
#pragma omp for
    for (int i = 0; i < n; i++)
      to[i] = 0.3 * from[i] + 0.1;
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < n; i++) {
      double product = from[i] * to[n - 1 - i];
      sum += product;
      peak = product > peak ? product : peak;
    }
    slots[omp_get_thread_num()] = peak;
  }
  return sum;
}

int main(void) {
  for (int i = 0; i < ELEMENTS; i++)
    x[i] = 1.0 / (1 + i);

  double first = mirror_product(ELEMENTS, x, y, peaks);
  long calls = 0, differing = 0;
  double start = now_ns(), ns = 0;
  while (ns < MEASURED_NS) {
    for (int call = 0; call < CALLS_PER_BURST; call++, calls++)
      differing += mirror_product(ELEMENTS, x, y, peaks) != first;
    ns = now_ns() - start;
  }

  print_part(ELEMENTS, ns, calls);
  // Stock reproduces every bit of the sum with two threads, or more than four.
  printf("sum %a, different in %ld calls\n", first, differing);
  for (int thread = 0; thread < MOST_THREADS && peaks[thread] > 0; thread++)
    printf("peak %a\n", peaks[thread]);
  return 0;
}
