// Several pthreads, and then a child process, fold teams of changing sizes.
// THREADS: 3
#include "checksum.h"
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((noinline)) static unsigned neighbour(unsigned *slots, unsigned own) {
  slots[omp_get_thread_num()] = own;
#pragma omp barrier
  return slots[(omp_get_thread_num() + 1) % omp_get_num_threads()];
}

static void *fold(void *result) {
  unsigned *sum = result, slots[8];
  for (int round = 0; round < 60; round++) {
    unsigned start = *sum;
// CLASS: foldable
#pragma omp parallel num_threads(2 + (start + round) % 7) reduction(+ : sum[0 : 1])
    *sum += neighbour(slots, start + omp_get_thread_num()) * omp_get_thread_num();
  }
  return NULL;
}

int main(void) {
  pthread_t threads[4];
  fold(out);
  for (int t = 0; t < 4; t++)
    out[1 + t] = t, pthread_create(&threads[t], NULL, fold, &out[1 + t]);
  for (int t = 0; t < 4; t++)
    pthread_join(threads[t], NULL);
  pid_t child = fork();
  fold(out);
  int status = 0;
  if (child)
    wait(&status);
  show(child ? status ? "failure" : "parent" : "child");
}
