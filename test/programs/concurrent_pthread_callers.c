// Relies on one region being usable by several pthreads at once, and on its
// critical section excluding the threads of all their teams.
#include <pthread.h>
#include <stdio.h>

static volatile unsigned shared_total;

static void *caller(void *argument) {
  unsigned *result = argument;
  for (int round = 0; round < 150; round++) {
    unsigned sum = 0;
// CLASS: resizable
#pragma omp parallel for num_threads(2) reduction(+ : sum)
    for (int i = 0; i < 8; i++) {
      sum += i * round;
#pragma omp critical
      for (int step = 0; step < 500; step++)
        shared_total += 1;
    }
    *result = *result * 31 + sum;
  }
  return NULL;
}

int main(void) {
  pthread_t thread[3];
  unsigned result[3] = {1, 2, 3};
  for (int t = 0; t < 3; t++)
    pthread_create(&thread[t], NULL, caller, &result[t]);
  for (int t = 0; t < 3; t++)
    pthread_join(thread[t], NULL);
  printf("%u %u %u %u\n", result[0], result[1], result[2], shared_total);
}
