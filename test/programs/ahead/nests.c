// Loops whose bounds and steps come from the loop around them, in a program
// that has its own use for the name of the runtime's clock.
#include <stdio.h>

enum { N = 3000 };
long clock_gettime;

__attribute__((noinline)) long triangle(long n, const int *at, const long *x) {
  long sum = 0;
  for (long i = 0; i < n; i++)
    // AHEAD: 1 1
    for (long j = i; j < n; j++)
      sum += x[at[j]] ^ i;
  return sum;
}

__attribute__((noinline)) long strided_rows(int n, const int *start,
                                            const int *at, const long *x,
                                            const long *stride) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    long k = 0;
    // AHEAD: 1 1
    for (int j = start[i]; j < start[i + 1]; j++) {
      sum += x[at[j] + k];
      k += stride[i];
    }
  }
  return sum;
}

int main(void) {
  static int at[N], start[N];
  static long x[2 * N], stride[N] = {1, 0, 2, 3};
  for (int i = 0; i < N; i++) {
    at[i] = i * 7919 % N;
    start[i] = i * 100;
    x[i] = i * 31;
  }
  printf("%ld %ld %ld\n", triangle(N, at, x), strided_rows(29, start, at, x, stride),
         clock_gettime);
  return 0;
}
