// Two files call each other in a cycle, which in one case waits for a flag.
// THREADS: 2 3
#include "checksum.h"
#include <stdatomic.h>

unsigned odd(unsigned depth);
int is_set(atomic_int *flag);
void look_again(atomic_int *flag);

unsigned even(unsigned depth) { return depth ? odd(depth - 1) * 3 : 1; }

void look(atomic_int *flag) {
  if (!is_set(flag))
    look_again(flag);
}

int main(void) {
  atomic_int flags[2] = {0};
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = even(i);
// CLASS: fixed
#pragma omp parallel for
  for (int i = 0; i < 2; i++)
    i ? (void)(flags[0] = 1) : look(&flags[0]);
// CLASS: fixed
#pragma omp parallel for
  for (int i = 0; i < 2; i++)
    if (i)
      flags[1] = 1;
    else
      while (!is_set(&flags[1]))
        ;
  show("cycle");
}
