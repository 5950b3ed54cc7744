// A reduction clause does not make its loop independent of the partition.
#include "checksum.h"

#pragma omp declare reduction(seeded:unsigned : omp_out += omp_in)             \
    initializer(omp_priv = 1)

int main(void) {
  int n = opaque(N);
  unsigned sum = 1;
// CLASS: foldable
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum = sum * 3 + i;
// CLASS: foldable
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum = i;
// CLASS: foldable
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum = i - sum;
// CLASS: foldable
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    out[i] = sum += i;
// CLASS: foldable
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    if (sum < 40)
      sum += i;
// CLASS: foldable
#pragma omp parallel for reduction(* : sum)
  for (int i = 0; i < n; i++)
    sum += 2 * i;
// CLASS: foldable
#pragma omp parallel reduction(+ : sum)
  sum++;
  printf("%u ", sum);
  sum = 3;
// CLASS: foldable
#pragma omp parallel for reduction(seeded : sum)
  for (int i = 0; i < n; i++)
    sum += i;
  printf("%u ", sum);
  show("running");
  // clang 19 does not make a section of a global array private.
  unsigned *bins = out;
// CLASS: foldable
#pragma omp parallel for reduction(+ : bins[ : 4])
  for (int i = 0; i < n; i++)
    bins[i % 4] = bins[(i + 1) % 4] + 1;
  show("shifted");
}
