#include "leaf.h"

#include "../hybrid/threshold.h"

// A device that fused what the host does not would round differently.
#pragma STDC FP_CONTRACT OFF

void multiply_leaf(struct shape shape, const double *a, const double *b,
                   double *c) {
  size_t rows = shape.rows, inner = shape.inner, columns = shape.columns;
  size_t across = columns / PANEL, tiles = rows / PANEL * across;
#pragma omp target teams distribute parallel for map(                          \
        to : a[0 : rows * inner], b[0 : columns * inner])                      \
    map(from : c[0 : rows * columns]) IF_LARGE(shortest_side(shape))
  for (size_t tile = 0; tile < tiles; tile++) {
    const double *left = a + tile / across * PANEL * inner;
    const double *right = b + tile % across * PANEL * inner;
    double sums[PANEL * PANEL] = {0};
    for (size_t k = 0; k < inner; k++)
#pragma GCC unroll 16
      for (size_t at = 0; at < PANEL * PANEL; at++)
        sums[at] +=
            left[k * PANEL + at % PANEL] * right[k * PANEL + at / PANEL];
    for (size_t at = 0; at < PANEL * PANEL; at++)
      c[tile * PANEL * PANEL + at] = sums[at];
  }
}
