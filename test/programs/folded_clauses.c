// Clauses whose code depends on each thread's bounds and last-chunk flag.
#include "checksum.h"

int main(void) {
  for (int n = 0; n < opaque(N); n += 3) {
    unsigned found = 0, step = 2, section = 0;
// CLASS: foldable
#pragma omp parallel
    {
      unsigned me = omp_get_thread_num();
// Stock clang 19 leaves a conditional lastprivate variable undefined.
#if __clang_major__ > 19
#pragma omp for lastprivate(conditional : found) schedule(static, 2)
#else
#pragma omp for reduction(max : found) schedule(static, 2)
#endif
      for (int i = 0; i < n; i++)
        if (i % 7 == 3)
          found = i * 9 + me;
#pragma omp for simd linear(step : 3)
      for (int i = 0; i < n; i++)
        out[i] += (step += 3) * me;
#pragma omp for collapse(2)
      for (int i = 0; i < n / 7; i++)
        for (int j = i; j < 6; j++)
          out[i * 6 + j] += me;
#pragma omp sections lastprivate(section)
      {
        section = out[0] += me;
#pragma omp section
        section = out[1] += me;
#pragma omp section
        section = out[2] += me;
      }
    }
    printf("%u %u %u", found, step, section);
    show("");
  }
}
