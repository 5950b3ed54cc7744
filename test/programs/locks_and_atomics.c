// Updates that commute, made inside iterations, do not show the partition.
#include "checksum.h"
#include <pthread.h>

int main(void) {
  omp_lock_t lock;
  omp_init_lock(&lock);
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  for (int n = 0; n <= opaque(N); n += 6) {
    unsigned product = 1, ticket = 0, most = 0;
    double halves = 0;
// CLASS: resizable
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
#pragma omp critical
      out[0] += i;
#pragma omp critical(named) hint(omp_sync_hint_contended)
      out[1] ^= i;
    }
// CLASS: resizable
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < n; i++) {
      omp_set_lock(&lock);
      out[2] += i;
      omp_unset_lock(&lock);
      pthread_mutex_lock(&mutex);
      out[3] += i;
      pthread_mutex_unlock(&mutex);
    }
// CLASS: resizable
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
      unsigned mine;
#pragma omp atomic
      product *= 2 * i + 1;
#pragma omp atomic
      halves += i * 0.5;
#pragma omp atomic capture
      mine = ticket++;
#pragma omp atomic compare
      most = most < mine ? mine : most;
      out[mine] += mine;
    }
    printf("%u %a %u ", product, halves, most);
    show("locks");
  }
}
