// Relies on byte and word accesses that overlap only in part seeing each
// other's stores, at every byte offset.
#include "trial.h"
#include <stdint.h>
#include <string.h>

KERNEL void bytes(uint32_t *word, unsigned char *byte, int n) {
  for (int i = 0; i < n; i++) {
    word[i + 1] = word[i] * 3 + byte[4 * i];
    byte[4 * i + 1] += i;
  }
}

KERNEL void sliding(unsigned char *byte, int n) {
  for (int i = 0; i < n; i++) {
    uint64_t window;
    memcpy(&window, byte + 3 * i, sizeof window);
    window = window * 0x9e3779b97f4a7c15u + 1;
    memcpy(byte + 3 * i + 3, &window, sizeof window);
  }
}

int main(void) {
  static uint32_t word[LONGEST + 16];
  unsigned hash = 0;
  for (int offset = -12; offset <= 12; offset++)
    EACH_TRIP_COUNT(n) {
      for (int i = 0; i < n + 16; i++)
        word[i] = i * 2654435761u;
      bytes(word + 4, (unsigned char *)(word + 4) + offset, n);
      sliding((unsigned char *)(word + 4) + offset, n);
      for (int i = 0; i < n + 16; i++)
        hash = hash * 31 + word[i];
    }
  printf("%u\n", hash);
}
