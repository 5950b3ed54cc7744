// A smaller team sends workers to libomp's pool, where a later pthread's team takes them and their data.
// THREADS: 8
#include "checksum.h"
#include <pthread.h>

static unsigned own;
#pragma omp threadprivate(own)
static unsigned update(void) { return own = own * 3 + omp_get_thread_num() + 1; }
static unsigned (*volatile hidden)(void) = update;

static void *touch(void *unused) {
// CLASS: fixed
#pragma omp parallel
  out[omp_get_thread_num()] = hidden();
  return unused;
}

int main(void) {
  touch(NULL);
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] += i;
  pthread_t other;
  pthread_create(&other, NULL, touch, NULL);
  pthread_join(other, NULL);
  touch(NULL);
  show("kept");
}
