// Compiled once for each name, like driver/kernel.c. It has one of everything
// that Adapt transforms.
#ifdef _OPENMP
#include <omp.h>
#else
#define omp_get_thread_num() 0
#endif

#define JOIN(kernel, part) kernel##_##part
#define NAME(kernel, part) JOIN(kernel, part)
#define OWN(part) NAME(KERNEL, part)

__attribute__((noinline)) unsigned OWN(resizable)(unsigned *a, int n) {
  unsigned sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += a[i] % 7;
  return sum;
}

__attribute__((noinline)) void OWN(foldable)(unsigned *a, unsigned *b, int n) {
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < n; i++)
      a[i] = i + omp_get_thread_num();
#pragma omp for
    for (int i = 0; i < n; i++)
      b[i] = a[n - 1 - i] * 40503 % (1 << 18);
  }
}

__attribute__((noinline)) unsigned OWN(gather)(const unsigned *table,
                                               const unsigned *order, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    sum = sum * 3 + table[order[i]];
  return sum;
}

__attribute__((noinline)) void OWN(recurrence)(unsigned *a, int n) {
  for (int i = 3; i < n; i++)
    a[i] = a[i - 3] * a[i] + 1;
}

unsigned KERNEL(int n) {
  static unsigned table[1 << 18], order[1 << 18];
  OWN(foldable)(table, order, n);
  OWN(recurrence)(table, n);
  return OWN(resizable)(table, n) + OWN(gather)(table, order, n);
}
