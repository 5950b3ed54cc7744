// Prints which thread ran each iteration, for each of libomp's counter types.
// THREADS: 2 3 7
#include "checksum.h"
#include <climits>

template <class T> void map(T first, int count, int chunk) {
  T end = first + count, last = 0;
#define LOOP                                                                   \
  for (T i = first; i < end; i++)                                              \
    out[i - first] = out[i - first] * 9 + omp_get_thread_num() + 1, last = i;
// CLASS: foldable
#pragma omp parallel for lastprivate(last)
  LOOP
  out[N - 1] = count ? last : 0;
// CLASS: foldable
#pragma omp parallel
  {
#pragma omp for schedule(static, chunk) lastprivate(last) nowait
    LOOP
#pragma omp barrier
#pragma omp for schedule(static)
    for (T i = end; i > first; i -= 3)
      out[i - first] += omp_get_thread_num();
  }
  out[N - 2] = count ? last : 0;
  omp_set_schedule(omp_sched_static, chunk - 1);
// CLASS: foldable
#pragma omp parallel for schedule(runtime) lastprivate(last)
  LOOP
  printf("%d by %d, last %lld", count, chunk, count ? (long long)last : 0);
  show("");
}

int main() {
  static const int counts[] = {0, 1, 2, 3, 6, 7, 8, 22, 33};
  static const int chunks[] = {1, 2, 3, 5, 32, 1 << 20};
  for (int count : counts)
    for (int chunk : chunks) {
      map<int>(-4, count, chunk);
      map<unsigned>(INT_MAX - 2, count, chunk);
      map<long>(LONG_MIN + 5, count, chunk);
      map<unsigned long>(ULONG_MAX - 40, count, chunk);
    }
}
