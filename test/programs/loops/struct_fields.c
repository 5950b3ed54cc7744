// Relies on fields that share a stream keeping their own offsets, widths and
// alignments, and on bit-fields keeping their neighbours.
#include "trial.h"

struct record {
  uint8_t tag;
  uint16_t count;
  uint32_t key;
  uint64_t total;
  unsigned low : 5, high : 20;
};

struct __attribute__((packed)) packed {
  uint8_t tag;
  uint32_t key;
  uint16_t count;
};

KERNEL void records(struct record *a, int n) {
  // LOOP: unroll esl
  for (int i = 0; i < n; i++) {
    a[i + 2].key = a[i].key * 3 + a[i + 1].count;
    a[i].total += a[i + 1].key;
    a[i + 2].count ^= a[i].tag;
    a[i + 2].low = a[i].high;
    a[i + 1].high += a[i].low;
  }
}

KERNEL void packed(struct packed *a, int n) {
  for (int i = n - 1; i >= 0; i--) {
    a[i].key += a[i + 2].key * 3 + a[i + 1].tag;
    a[i].tag = a[i + 2].count;
  }
}

// Whole records are copied over fields that the loop also reads.
KERNEL void copies(struct record *a, int n) {
  for (int i = 0; i < n; i++) {
    a[i + 2].key += a[i].key * 3;
    a[i + 1] = a[i + 2];
  }
}

int main(void) {
  for (int at_end = 0; at_end < 2; at_end++)
    EACH_TRIP_COUNT(n) {
      size_t bytes = (n + 2) * sizeof(struct record);
      struct record *a = scrambled(guarded(bytes, at_end), bytes);
      records(a, n);
      copies(a, n);
      // Padding has no defined value.
      for (struct record *r = a; r < a + n + 2; r++) {
        observe(r->total), observe(r->key);
        observe(r->tag + 256 * r->count), observe(r->low + 32 * r->high);
      }
      bytes = (n + 2) * sizeof(struct packed);
      struct packed *b = scrambled(guarded(bytes, at_end), bytes);
      packed(b, n);
      observe_bytes(b, bytes);
    }
  report("fields");
}
