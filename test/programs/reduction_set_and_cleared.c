// A logical reduction that is both cleared and set keeps each thread's last write.
#include "checksum.h"

int main(void) {
  int n = opaque(N), ok = 1;
  for (int i = 0; i < n; i++)
    out[i] = i == n - 1 ? 2 : i == 0;
// CLASS: foldable
#pragma omp parallel for reduction(&& : ok)
  for (int i = 0; i < n; i++) {
    if (out[i] == 1)
      ok = 0;
    if (out[i] == 2)
      ok = 1;
  }
  printf("%d\n", ok);
}
