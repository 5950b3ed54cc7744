// What the pass emits and the runtime reads. pass/omp/Dispatch.cpp builds these
// structs field by field, so the two change together.
#ifndef ADAPT_ABI_H
#define ADAPT_ABI_H

#include "cost-model/effects.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Zeroed, 64-byte aligned memory for each site. Its first 64 bits are the work
// under which compiled code runs the serial version without asking.
#define ADAPT_SITE_BYTES 7168

// In place of a thread count: the region's `if` clause is false.
#define ADAPT_IF_FALSE (-1)

struct adapt_site;

// `args` holds the variables that the region captures, one word each.
struct adapt_region {
  struct adapt_site *site;
  void *ident;                 // libomp's ident_t
  void (*serial)(void **args); // the serial clone, or null
  void (*fork)(void **args);   // the stock fork
  void (*body)(int32_t *gtid, int32_t *tid, void **args); // one thread's part
  const char *file, *function;
  const char *obstacle; // null if resizable
  uint32_t line;        // 0 without debug locations
  adapt_effects effects;
  uint32_t bounded; // whether the work estimate knows every trip count
};

// Runs one entry of a region. `threads` and `proc_bind` are 0 if the region has
// no such clause.
void __adapt_run(const struct adapt_region *region, void **args, uint64_t work,
                 int32_t threads, int32_t proc_bind);

#ifdef __cplusplus
}
#endif
#endif
