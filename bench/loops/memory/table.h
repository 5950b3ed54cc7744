// The set-up and the report that the memory-bound programs share.
#ifndef ADAPT_BENCH_TABLE_H
#define ADAPT_BENCH_TABLE_H

#include "../../drivers/sample.h"
#include "../../micro/stopwatch.h"

// A program makes LOOKUPS different look-ups, a batch to a call. They touch too
// many lines of a large table for a cache to keep them until the next pass.
enum { LOOKUPS = 1 << 22, BATCH = 1 << 14, PASSES = 2 };

// The only argument is the table's size in KiB, a power of two.
static inline size_t table_entries(int argc, char **argv, size_t entry_size) {
  size_t kib = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
  require(kib > 0 && (kib & (kib - 1)) == 0, "reading the table's size");
  return kib * 1024 / entry_size;
}

static inline void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  require(memory != NULL, "allocating");
  return memory;
}

static inline uint32_t *random_indices(size_t entries) {
  uint32_t *indices = allocate(LOOKUPS, sizeof *indices);
  uint64_t seed = 1;
  for (size_t i = 0; i < LOOKUPS; i++)
    indices[i] = (uint32_t)(sample_noise(&seed) * (double)entries);
  return indices;
}

static inline void print_lookup_time(double start_ns) {
  print_part(BATCH, now_ns() - start_ns, (long)PASSES * LOOKUPS);
}

#endif
