// For this schedule clang emits no loop over a chunk.
// With one thread, stock runs only the first iteration.
// THREADS: 2 3
// DECLINES: cannot be folded
#include "checksum.h"

#include <stdlib.h>

__attribute__((noinline)) static void count(int n) {
// CLASS: resizable
#pragma omp teams distribute parallel for schedule(static, 1)
  for (int i = 0; i < n; i++)
    out[i] += i + 1;
}

__attribute__((noinline)) static void with_tasks(int n) {
// CLASS: fixed
#pragma omp teams distribute parallel for schedule(static, 1)
  for (int i = 0; i < n; i++) {
#pragma omp task
    out[i] += i + 1;
  }
}

int main(void) {
  // By default a team is no larger than the machine.
  setenv("KMP_TEAMS_THREAD_LIMIT", "8", 1);
  for (int n = 0; n < 64; n += 7) {
    count(n);
    with_tasks(n);
    show("ones");
  }
}
