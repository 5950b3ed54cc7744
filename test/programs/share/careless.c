// Changes directory, and writes to a closed stdout while its regions run.
#include "work.h"

#include <omp.h>
#include <pthread.h>
#include <unistd.h>

static _Atomic int rounds, landed;

static void *chatter(void *unused) {
  while (rounds < 1500)
    landed += write(1, "progress\n", 9) > 0;
  return unused;
}

static int count(void) {
  if (rounds == 1 && chdir("elsewhere"))
    abort();
  return rounds++ < 1500;
}

int main(void) {
  pthread_t thread;
  // libomp opens a file of its own when it starts.
  omp_get_max_threads();
  pthread_create(&thread, NULL, chatter, NULL);
  fixed_regions(count);
  pthread_join(thread, NULL);
  return landed > 0;
}
