#include <stdio.h>

enum { N = 9000 };

__attribute__((noinline)) long gather(const long *table, const int *index,
                                      int n) {
  long sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += table[index[i]];
  return sum;
}

int main(void) {
  static long table[N];
  static int index[N];
  for (int i = 0; i < N; i++)
    table[i] = i * 3, index[i] = i * 7 % N;
  for (int n = 0; n <= N; n += 1000)
    printf("%ld\n", gather(table, index, n));
}
