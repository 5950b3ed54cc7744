// Relies on strides too long for the offset field of a load, and on run-time
// strides of either sign, of zero, and shorter than the access.
#include "trial.h"

enum { ROWS = 73, WIDTH = 1031 };

KERNEL void down_column(uint64_t (*a)[WIDTH], int n) {
  // LOOP: unroll esl
  for (int i = 0; i < n; i++)
    a[i + 2][WIDTH - 1] += a[i][WIDTH - 1] * 3 + a[i][0];
}

KERNEL uint64_t up_column(const uint64_t (*a)[WIDTH], int n) {
  uint64_t sum = 0;
  // LOOP: transformed
  for (int i = n + 1; i >= 0; i--)
    sum = sum * 3 + (a[i][0] ^ a[i][WIDTH - 1]);
  return sum;
}

KERNEL void update(char *p, long stride, int n) {
  for (int i = 0; i < n; i++) {
    uint64_t word;
    memcpy(&word, p + i * stride, sizeof word);
    word = word * 0x9e3779b97f4a7c15u + 1;
    memcpy(p + i * stride, &word, sizeof word);
  }
}

KERNEL void axpy(uint64_t *y, int y_step, const uint64_t *x, int x_step,
                 int n) {
  for (int i = 0; i < n; i++)
    y[i * y_step] += x[i * x_step] * 3;
}

int main(void) {
  const size_t bytes = sizeof(uint64_t[ROWS][WIDTH]);
  const int steps[] = {-WIDTH, -513, -2, -1, 0, 1, 3, 512, WIDTH};
  uint64_t *words = scrambled(guarded(bytes, 1), bytes);
  uint64_t (*a)[WIDTH] = (uint64_t (*)[WIDTH])words;
  for (int n = 0; n <= ROWS - 2; n++) {
    down_column(a + ROWS - 2 - n, n);
    observe(up_column(a + ROWS - 2 - n, n));
  }
  report("columns");
  for (int n = 0; n < ROWS; n++)
    for (int stride = -9; stride <= 9; stride++) {
      update((char *)(words + 90), stride, n);
      observe_bytes(words, 180 * 8);
    }
  report("update");
  for (int n = 0; n < ROWS; n++) {
    for (unsigned y = 0; y < COUNT(steps); y++)
      for (unsigned x = 0; x < COUNT(steps); x++)
        axpy(words + (steps[y] < 0) * (ROWS - 1) * WIDTH + n % 3, steps[y],
             words + (steps[x] < 0) * (ROWS - 1) * WIDTH + 1, steps[x], n);
  }
  observe_bytes(a, bytes);
  report("axpy");
}
