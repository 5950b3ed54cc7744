// The classical product of two small matrices, on the default device.
#ifndef STRASSEN_LEAF_H
#define STRASSEN_LEAF_H

#include <stddef.h>

// A rows x inner matrix times an inner x columns one.
struct shape {
  size_t rows, inner, columns;
};

static inline size_t shortest_side(struct shape shape) {
  size_t outer = shape.rows < shape.columns ? shape.rows : shape.columns;
  return outer < shape.inner ? outer : shape.inner;
}

// A leaf is stored in panels of this many rows, each column after column, so
// that the kernel reads both operands in order.
enum { PANEL = 4 };

static inline size_t leaf_index(size_t row, size_t column, size_t width) {
  return (row / PANEL * width + column) * PANEL + row % PANEL;
}

// Sets c to a times the transpose of b. The shape's rows and columns are
// multiples of PANEL.
void multiply_leaf(struct shape shape, const double *a, const double *b,
                   double *c);

#endif
