// A call through a pointer has the effects of every function that it may reach.
#include "checksum.h"

static _Thread_local unsigned calls;
static unsigned twice(unsigned x) { return 2 * x; }
static unsigned square(unsigned x) { return x * x; }
static unsigned tagged(unsigned x) { return x + omp_get_thread_num(); }
static unsigned counted(unsigned x) { return x + calls++; }

typedef unsigned step(unsigned);
static step *const pure[] = {twice, square, twice};
static step *const asking[] = {twice, tagged, square};
step *changeable = twice;

__attribute__((noinline)) static unsigned apply(step *f, unsigned x) { return f(f(x)); }

int main(void) {
  changeable = opaque(1) ? counted : twice;
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = pure[i % 3](i) + apply(square, i);
// CLASS: foldable
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = asking[i % 3](out[i]);
// CLASS: foldable
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = apply(i % 2 ? tagged : twice, out[i]);
// CLASS: fixed
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = apply(counted, out[i]);
// CLASS: fixed
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = changeable(out[i]);
  show("pointers");
}
