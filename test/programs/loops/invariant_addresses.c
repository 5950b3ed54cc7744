// Relies on an address that does not move being read and written in every
// iteration, since a stream may pass over it at any point of the loop.
#include "trial.h"

KERNEL void accumulate(unsigned *cell, unsigned *a, int n) {
  // LOOP: unroll esl
  for (int i = 0; i < n; i++)
    *cell = *cell * 3 + a[i];
}

KERNEL void scale(unsigned *cell, unsigned *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] * 3 + *cell;
}

KERNEL void overwrite(unsigned *cell, unsigned *a, int n) {
  for (int i = 0; i < n; i++) {
    *cell = i;
    a[i + 1] += a[i] * 3;
  }
}

KERNEL void two_cells(unsigned *cell, unsigned *a, int n) {
  for (int i = 0; i < n; i++) {
    a[2] += *cell ^ i;
    *cell = *cell * 3 + a[1];
  }
}

// The offset between the cell and the stream is a constant.
KERNEL void own_element(unsigned *cell, unsigned *a, int n) {
  for (int i = 0; i < n; i++) {
    a[i] += a[19] * 3;
    a[33] ^= a[i] >> 1;
  }
}

int main(void) {
  static unsigned data[LONGEST + 40];
  void (*const kernels[])(unsigned *, unsigned *, int) = {
      accumulate, scale, overwrite, two_cells, own_element};
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    EACH_TRIP_COUNT(n) {
      const int places[] = {-1, 0, 1, 2, n / 2, n - 2, n - 1, n, n + 1};
      for (unsigned p = 0; p < COUNT(places); p++) {
        scrambled(data, (n + 40) * 4);
        kernels[k](data + 2 + places[p], data + 2, n);
        observe_bytes(data, (n + 40) * 4);
      }
    }
    report_kernel(k);
  }
}
