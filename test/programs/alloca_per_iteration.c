// alloca in a loop is freed at the region's end, so one stack gets every thread's share.
// THREADS: 5 8
#include "checksum.h"
#include <alloca.h>
#include <string.h>

int main(void) {
  int n = opaque(3000), size = opaque(4000);
  unsigned sum = 0;
// CLASS: foldable
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++) {
    char *text = alloca(size);
    sum += snprintf(text, size, "%d", i);
  }
  printf("%u\n", sum);
}
