// Atomic accesses that order nothing.
#ifndef ADAPT_RELAXED_H
#define ADAPT_RELAXED_H

#include <stdatomic.h>

#define adapt_peek(object) atomic_load_explicit(object, memory_order_relaxed)
#define adapt_poke(object, value)                                              \
  atomic_store_explicit(object, value, memory_order_relaxed)

#endif
