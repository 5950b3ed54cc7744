// Known callees leave a region resizable.
#include "checksum.h"
#include <assert.h>
#include <math.h>
#include <string.h>

static int ascending(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

static unsigned fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

int main(void) {
  int n = opaque(N);
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    char *text = malloc(32);
    assert(text);
    snprintf(text, 32, "%g", sin(i) * exp(i) + pow(i, 1.5));
    int keys[] = {text[0], i, strlen(text)};
    qsort(keys, 3, sizeof *keys, ascending);
    out[i] = keys[1] + fibonacci(i % 12);
    free(text);
  }
  show("calls");
}
