// For functions that compare by one key after another.
#ifndef ADAPT_REPORT_ORDER_H
#define ADAPT_REPORT_ORDER_H

#include <stdint.h>

static inline int adapt_compare(uint64_t a, uint64_t b) {
  return (a > b) - (a < b);
}

// Returns from the function unless the keys are equal.
#define ADAPT_ORDER_BY(comparison)                                             \
  do {                                                                         \
    int order_ = (comparison);                                                 \
    if (order_)                                                                \
      return order_;                                                           \
  } while (0)

#endif
