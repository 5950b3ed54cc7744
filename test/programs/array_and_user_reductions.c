// Relies on array-section and user-defined reductions starting from their
// identity and being merged with the original values exactly once.
#include <stdio.h>

typedef struct {
  int low, high;
} range;

static range widen(range a, range b) {
  return (range){a.low < b.low ? a.low : b.low,
                 a.high > b.high ? a.high : b.high};
}

#pragma omp declare reduction(span:range : omp_out = widen(omp_out, omp_in))   \
    initializer(omp_priv = {1000, -1000})

int main(void) {
  unsigned bins[10] = {9, 8, 7, 6, 5, 4, 3, 2, 1, 0}, hash = 0;
  for (int round = 0; round < 300; round++) {
    int width = round % 6 + 1;
    range seen = {50, 50};
// CLASS: resizable|foldable
#pragma omp parallel for reduction(+ : bins[2 : width]) reduction(span : seen)
    for (int i = 0; i < 17; i++) {
      int value = (i * 37 + round) % 101;
      bins[2 + value % width]++;
      seen = widen(seen, (range){value, value});
    }
    hash = hash * 31 + bins[round % 10] + seen.low * 128 + seen.high;
  }
  printf("%u\n", hash);
}
