// Hashes the entries of a table in the order of a list of indices. Each step
// waits for the one before, but no address does.
#include "table.h"

enum { MIXING_ROUNDS = 4 };

__attribute__((noinline)) uint64_t hash_selection(const uint64_t *table,
                                                  const uint32_t *indices,
                                                  size_t count, uint64_t hash) {
  for (size_t i = 0; i < count; i++) {
    hash += table[indices[i]];
    for (int round = 0; round < MIXING_ROUNDS; round++)
      hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
  }
  return hash;
}

int main(int argc, char **argv) {
  size_t entries = table_entries(argc, argv, sizeof(uint64_t));
  uint64_t *table = allocate(entries, sizeof *table);
  for (size_t i = 0; i < entries; i++)
    table[i] = i * i + 1;
  uint32_t *indices = random_indices(entries);

  uint64_t hash = 0;
  double start = now_ns();
  for (int pass = 0; pass < PASSES; pass++)
    for (size_t first = 0; first < LOOKUPS; first += BATCH)
      hash = hash_selection(table, indices + first, BATCH, hash);
  print_lookup_time(start);
  print_digest(hash);
  free(indices);
  free(table);
  return 0;
}
