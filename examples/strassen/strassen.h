// The Strassen-Winograd product of matrices of any shape.
#ifndef STRASSEN_STRASSEN_H
#define STRASSEN_STRASSEN_H

#include "leaf.h"

// The matrices are halved `levels` times, after padding with zeros.
struct plan {
  struct shape whole, leaf;
  int levels;
};

// Halves until the shortest side is at most `leaf_side`.
struct plan strassen_plan(struct shape whole, size_t leaf_side);

// Sets c to a times b; all are stored row after row. The bits of c depend on
// the plan, but not on the workers.
void strassen_multiply(const struct plan *plan, const double *a,
                       const double *b, double *c);

// The most that rounding can change an element of c, if no element of a or b
// exceeds 1 in magnitude.
double strassen_error_bound(const struct plan *plan);

#endif
