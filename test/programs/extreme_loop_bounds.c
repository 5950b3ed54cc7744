// Relies on worksharing loops running exactly their iterations when they are
// empty, count down, or sit next to the limits of their index type.
#include <limits.h>
#include <stdio.h>

int main(void) {
  unsigned long long sum = 0;
  for (int round = 0; round < 200; round++) {
    int n = round % 11;
// CLASS: resizable
#pragma omp parallel reduction(+ : sum)
    {
#pragma omp for nowait
      for (int i = INT_MAX - n; i < INT_MAX; i++)
        sum += i;
#pragma omp for schedule(static, 4) nowait
      for (int i = INT_MIN + 3 * n; i > INT_MIN; i -= 3)
        sum += i;
#pragma omp for schedule(monotonic : dynamic, 2) nowait
      for (unsigned i = UINT_MAX - n; i < UINT_MAX; i++)
        sum += i;
#pragma omp for schedule(guided) nowait
      for (unsigned long long i = ULLONG_MAX; i > ULLONG_MAX - n; i--)
        sum += i;
#pragma omp for nowait
      for (long long i = 0; i < n * (1LL << 59); i += 1LL << 59)
        sum += i >> 40;
#pragma omp for nowait
      for (int i = 5; i < n - 20; i++)
        sum += 1000;
    }
  }
  printf("%llu\n", sum);
}
