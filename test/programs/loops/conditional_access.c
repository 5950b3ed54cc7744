// Relies on guarded loads and stores happening only when their guard holds: the
// arrays are shorter than the loop and end against an inaccessible page.
#include "trial.h"

KERNEL unsigned masked(const char *restrict live, const int *restrict index,
                       unsigned *restrict data, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) {
    sum = sum * 3 + 1;
    if (live[i])
      data[i] = sum += data[index[i]];
  }
  return sum;
}

int main(void) {
  unsigned hash = 0;
  EACH_TRIP_COUNT(n) {
    int half = n / 2;
    char *live = guarded(n, 1);
    int *index = guarded(half * sizeof *index, 1);
    unsigned *data = guarded(half * sizeof *data, 1);
    for (int i = 0; i < half; i++) {
      live[i] = i % 3 != 1;
      index[i] = live[i] ? i * 5 % half : -1000000000;
      data[i] = i;
    }
    hash += masked(live, index, data, n);
    for (int i = 0; i < half; i++)
      hash = hash * 31 + data[i];
  }
  printf("%u\n", hash);
}
