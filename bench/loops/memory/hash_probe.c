// The probe side of a hash join: open addressing with linear probing, in a
// table that is a quarter full. Half of the keys are present.
#include "table.h"

// The key zero marks an empty slot.
struct slot {
  uint64_t key, value;
};

static size_t home(uint64_t key, size_t mask) {
  key *= 0x9e3779b97f4a7c15;
  return (key ^ key >> 32) & mask;
}

static void insert(struct slot *table, size_t mask, struct slot entry) {
  size_t at = home(entry.key, mask);
  while (table[at].key != 0)
    at = (at + 1) & mask;
  table[at] = entry;
}

__attribute__((noinline)) uint64_t sum_matches(const struct slot *table,
                                               size_t mask,
                                               const uint32_t *keys,
                                               size_t count) {
  uint64_t sum = 0;
  for (size_t i = 0; i < count; i++) {
    size_t at = home(keys[i], mask);
    while (table[at].key != 0 && table[at].key != keys[i])
      at = (at + 1) & mask;
    sum += table[at].value;
  }
  return sum;
}

int main(int argc, char **argv) {
  size_t slots = table_entries(argc, argv, sizeof(struct slot));
  struct slot *table = allocate(slots, sizeof *table);
  for (uint64_t key = 1; key < slots / 2; key += 2)
    insert(table, slots - 1, (struct slot){key, key * key});
  uint32_t *keys = random_indices(slots / 2);

  uint64_t sum = 0;
  double start = now_ns();
  for (int pass = 0; pass < PASSES; pass++)
    for (size_t first = 0; first < LOOKUPS; first += BATCH)
      sum += sum_matches(table, slots - 1, keys + first, BATCH);
  print_lookup_time(start);
  print_digest(sum);
  free(keys);
  free(table);
  return 0;
}
