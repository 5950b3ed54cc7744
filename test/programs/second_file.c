// Callees in another file that is also built with the plugin.
#include "checksum.h"

unsigned pure(unsigned x), tagged(unsigned x), counted(void);
void rotate(unsigned *data, int n), square(unsigned *data, int n);

int main(void) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = pure(i);
// CLASS: foldable
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = tagged(out[i]);
// CLASS: foldable
#pragma omp parallel
  rotate(out, N);
// CLASS: fixed
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] += counted();
  square(out, N);
  show("second file");
}
