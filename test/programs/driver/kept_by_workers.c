// The workers' threadprivate data has to outlast the policy's first entries,
// while another thread's workers wait in libomp's pool.
#include <omp.h>
#include <pthread.h>
#include <stdio.h>

static int mine, seen[64];
#pragma omp threadprivate(mine)
static long sums[1000];
static pthread_barrier_t meeting;

static void *rival(void *unused) {
#pragma omp parallel
  mine = -1;
  pthread_barrier_wait(&meeting);
  pthread_barrier_wait(&meeting);
  return unused;
}

int main(int argc, char **argv) {
  pthread_t other;
  pthread_barrier_init(&meeting, NULL, 2);
  pthread_create(&other, NULL, rival, argv);
  pthread_barrier_wait(&meeting);
#pragma omp parallel
  mine = 100 + omp_get_thread_num();
  pthread_barrier_wait(&meeting);
  pthread_join(other, NULL);
#pragma omp parallel for ordered
  for (int i = 0; i < 100 * argc; i++) {
#pragma omp ordered
    sums[i] += i;
  }
#pragma omp parallel for
  for (int i = 0; i < 1000 * argc; i++)
    sums[i] += i;
#pragma omp parallel
  seen[omp_get_thread_num()] = mine;
  for (int i = 0; i < omp_get_max_threads(); i++)
    printf("%d\n", seen[i]);
}
