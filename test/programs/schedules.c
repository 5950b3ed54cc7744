// Every schedule runs each iteration once and knows which was the last.
#include "checksum.h"

#define LOOP                                                                   \
  for (int i = n - 1; i >= 0; i -= step)                                       \
    out[i] += last = i + n;                                                    \
  printf("%d ", last)

int main(void) {
  for (int n = 1; n <= opaque(N); n += 3) {
    int last = -1, step = n % 3 + n % 2, chunk = n % 5 + 1;
    // With work stealing, stock lastprivate is not reproducible.
    omp_set_schedule((n % 4 + 1) | omp_sched_monotonic, chunk);
// CLASS: resizable
#pragma omp parallel for lastprivate(last) schedule(static)
    LOOP;
// CLASS: resizable
#pragma omp parallel for lastprivate(last) schedule(static, chunk)
    LOOP;
// CLASS: resizable
#pragma omp parallel for lastprivate(last) schedule(static, 1000)
    LOOP;
// CLASS: resizable
#pragma omp parallel for schedule(dynamic, chunk)
    for (int i = 0; i < n; i += step)
      out[i] += i;
// CLASS: resizable
#pragma omp parallel for lastprivate(last) schedule(monotonic : dynamic)
    LOOP;
// CLASS: resizable
#pragma omp parallel for lastprivate(last) schedule(guided, 2)
    LOOP;
// CLASS: resizable
#pragma omp parallel for lastprivate(last) schedule(auto)
    LOOP;
// CLASS: resizable
#pragma omp parallel for lastprivate(last) schedule(runtime)
    LOOP;
// CLASS: resizable
#pragma omp parallel for simd lastprivate(last) schedule(simd : static)
    LOOP;
// CLASS: resizable
#pragma omp parallel for lastprivate(last) order(concurrent) proc_bind(spread)
    LOOP;
// CLASS: resizable
#pragma omp parallel loop
    for (int i = 0; i < n; i++)
      out[i] *= 3;
    show("all");
  }
}
