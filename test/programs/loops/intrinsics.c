// Relies on calls that stand for instructions, including those that return two
// values, being copied into every stage with their operands.
#include "trial.h"

KERNEL uint64_t add_with_carry(uint64_t *restrict a, const uint64_t *b, int n) {
  uint64_t carry = 0;
  // LOOP: transformed
  for (int i = 0; i < n; i++) {
    uint64_t sum;
    uint64_t first = __builtin_add_overflow(a[i], b[i], &sum);
    carry = first | __builtin_add_overflow(sum, carry, &a[i]);
  }
  return carry;
}

KERNEL uint64_t overflows(uint64_t *restrict a, const uint64_t *b, int n) {
  int product = 1;
  unsigned history = 0;
  for (int i = 0; i < n; i++)
    history = history * 3 +
              __builtin_mul_overflow((int)a[i] >> 15, (int16_t)b[i], &product);
  return history ^ product;
}

KERNEL uint64_t wide_product(uint64_t *restrict a, const uint64_t *b, int n) {
  unsigned __int128 carry = 0;
  for (int i = 0; i < n; i++)
    a[i] = carry = (unsigned __int128)a[i] * b[i] + (carry >> 64);
  return carry >> 64;
}

KERNEL uint64_t bit_tricks(uint64_t *restrict a, const uint64_t *b, int n) {
  uint64_t state = 1;
  for (int i = 0; i < n; i++) {
    __builtin_assume(i < LONGEST);
    __builtin_prefetch(b + i);
    state = __builtin_rotateleft64(state, b[i]) ^ __builtin_bswap64(a[i]);
    a[i] =
        __builtin_elementwise_add_sat(state, b[i]) + __builtin_clzll(b[i] | 1);
  }
  return state;
}

// The scratch array's lifetime starts and ends in each iteration.
KERNEL uint64_t scratch(uint64_t *restrict a, const uint64_t *b, int n) {
  uint64_t state = 1;
  for (int i = 0; i < n; i++) {
    uint64_t choices[4] = {a[i], b[i], state, i};
    state = state * 3 + choices[b[i] % 4];
  }
  return state;
}

int main(void) {
  uint64_t (*const kernels[])(uint64_t *, const uint64_t *, int) = {
      add_with_carry, overflows, wide_product, bit_tricks, scratch};
  uint64_t *a = guarded(LONGEST * 8, 1), *b = guarded(LONGEST * 8, 1);
  for (unsigned k = 0; k < COUNT(kernels); k++) {
    EACH_TRIP_COUNT(n) {
      observe(kernels[k](scrambled(a + LONGEST - n, n * 8),
                         scrambled(b + LONGEST - n, n * 8), n));
      observe_bytes(a + LONGEST - n, n * 8);
    }
    report_kernel(k);
  }
}
