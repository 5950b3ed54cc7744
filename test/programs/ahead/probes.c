// Hash tables whose nodes end at an inaccessible page after the last field that
// the source reads.
#include "test/programs/loops/trial.h"

#include <stddef.h>

struct slot {
  uint64_t key, value;
};

struct node {
  uint64_t key, value;
  struct node *next;
};

static inline uint64_t hash(uint64_t key) {
  return key * 0x9e3779b97f4a7c15u >> 40;
}

// The keys might be overwritten, which can only spoil a prefetch.
KERNEL void insert(struct slot *table, uint64_t size, const uint64_t *keys,
                   int n) {
  // AHEAD: 1 1
  for (int i = 0; i < n; i++) {
    uint64_t key = keys[i], at = hash(key) % size;
    while (table[at].key && table[at].key != key)
      at = at + 1 == size ? 0 : at + 1;
    table[at].key = key;
    table[at].value += i;
  }
}

KERNEL uint64_t look_up(struct node **buckets, uint64_t size,
                        const uint64_t *keys, int n) {
  uint64_t sum = 0;
  // AHEAD: 3 3
  for (int i = 0; i < n; i++)
    for (struct node *at = buckets[keys[i] % size]; at; at = at->next)
      if (at->key == keys[i]) {
        sum = sum * 3 + at->value;
        break;
      }
  return sum;
}

// The result is defined in the inner loop and used after the outer one.
KERNEL uint64_t probe_lengths(const struct slot *table, uint64_t size,
                              const uint64_t *keys, int n) {
  uint64_t steps = 0;
  // AHEAD: 1 1
  for (int i = 0; i < n; i++) {
    uint64_t at = hash(keys[i]) % size, key;
    do {
      key = table[at].key;
      steps = steps * 3 + key;
      at = (at + 1) % size;
    } while (key != keys[i]);
  }
  return steps;
}

int main(void) {
  enum { SIZE = 61 };
  struct node *buckets[SIZE] = {0};
  // Only key `b` is ever sought in a bucket that ends with it.
  for (int b = 0; b < SIZE; b += 3)
    for (int depth = 0; depth <= b % 4; depth++) {
      struct node *node =
          guarded(depth ? sizeof *node : offsetof(struct node, next), 1);
      node->key = b + depth * SIZE;
      node->value = b + 1;
      if (depth)
        node->next = buckets[b];
      buckets[b] = node;
    }
  EACH_TRIP_COUNT(n) {
    uint64_t *keys = scrambled(guarded(n * 8, 1), n * 8), size = 2 * n + 1;
    struct slot *table = guarded(size * sizeof *table, 1);
    insert(table, size, keys, n);
    observe(probe_lengths(table, size, keys, n));
    observe_bytes(table, size * sizeof *table);
    for (int i = 0; i < n; i++)
      keys[i] %= SIZE;
    observe(look_up(buckets, SIZE, keys, n));
  }
  report("probes");
}
