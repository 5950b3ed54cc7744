// Relies on a value that is stored as one type and loaded as another, whole or
// in part, and on a later store to part of it, reaching the load.
#include "trial.h"

union cell {
  uint32_t word;
  float real;
  uint16_t half[2];
  int8_t byte[4];
};

KERNEL void as_float(union cell *a, int n) {
  for (int i = 0; i < n; i++) {
    a[i + 1].word = (a[i + 1].word & 0x7fffff) | 0x3f800000;
    a[i + 3].real = a[i + 1].real * 1.7f + (a[i].word & 255);
  }
}

KERNEL void in_part(union cell *a, int n) {
  // LOOP: unroll esl
  for (int i = 0; i < n; i++)
    a[i + 3].word = a[i].half[1] * 77777u + a[i + 1].byte[0];
}

KERNEL void from_parts(union cell *a, int n) {
  for (int i = 0; i < n; i++)
    a[i + 2].half[0] = a[i].word % 65521;
}

KERNEL void patched(union cell *a, int n) {
  for (int i = 0; i < n; i++) {
    a[i + 3].word = a[i].word * 3 + 1;
    ((unsigned char *)a)[4 * i + 6] = i;
  }
}

// The later store to an element wins, though it comes first in the body.
KERNEL void stored_twice(union cell *a, int n) {
  for (int i = 0; i < n; i++) {
    uint32_t old = a[i].word;
    a[i + 2].word = old * 3 + i;
    a[i + 3].word = old ^ a[i + 1].word;
  }
}

// A byte store that moves at another speed lands between two equal loads.
KERNEL void overtaken(union cell *a, int n) {
  for (int i = 0; i < n; i++)
    ((unsigned char *)a)[n * 2 + i] = (a[i].word ^ a[i + 3].word) % 251;
}

int main(void) {
  void (*const kernels[])(union cell *, int) = {
      as_float, in_part, from_parts, patched, stored_twice, overtaken};
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    EACH_TRIP_COUNT(n) {
      size_t bytes = (n + 3) * sizeof(union cell);
      union cell *a = scrambled(guarded(bytes, n % 2), bytes);
      kernels[k](a, n);
      observe_bytes(a, bytes);
    }
    report_kernel(k);
  }
}
