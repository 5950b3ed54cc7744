// Relies on each update of a bin seeing the previous one when indices repeat at
// distances one to nine.
#include "trial.h"

KERNEL void count(unsigned *restrict bin, const unsigned char *restrict key,
                  int n) {
  // LOOP: unroll esl
  for (int i = 0; i < n; i++)
    bin[key[i]] = bin[key[i]] * 3 + i + 1;
}

int main(void) {
  static unsigned char key[LONGEST];
  unsigned hash = 0;
  for (int period = 1; period <= 9; period++)
    EACH_TRIP_COUNT(n) {
      unsigned bin[9] = {0};
      for (int i = 0; i < n; i++)
        key[i] = i % period;
      count(bin, key, n);
      for (int i = 0; i < 9; i++)
        hash = hash * 31 + bin[i];
    }
  printf("%u\n", hash);
}
