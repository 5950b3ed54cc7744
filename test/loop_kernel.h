// How a generated kernel tells loop_driver.c what memory it needs.
#ifndef ADAPT_TEST_LOOP_KERNEL_H
#define ADAPT_TEST_LOOP_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_ARRAYS = 7 };

// Floating-point elements stay between -1 and 1, so that no NaN arises.
enum type { U8, U16, U32, U64, F32, F64, TYPES };

enum role {
  UNUSED,
  STREAM,  // iteration i touches the elements i * stride + offset
  INDICES, // a stream that is only read, of subscripts for a table
  TABLE,   // one element for each iteration, touched in any order
};

enum stride_kind {
  CONSTANT,
  RUN_TIME,
  RUN_TIME_SCALED, // offsets count strides, not elements
};

struct array {
  enum role role;
  enum type type;
  enum stride_kind stride_kind;
  int stride;
  int lowest, highest; // offsets; 0 lies between them
  int group;           // arrays of one group may overlap
};

struct kernel {
  const char *name;
  // Returns a hash of the values that are used after the loop.
  uint64_t (*run)(void *const *arrays, const long *strides, long n);
  struct array arrays[MAX_ARRAYS];
};

// Ends with a null pointer.
extern const struct kernel *const kernels[];

#endif
