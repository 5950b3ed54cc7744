// Relies on libomp starting afresh in a forked child: the same region is used
// before the fork, in the child and in the parent afterwards.
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static unsigned work(unsigned sum) {
  for (unsigned round = 0; round < 150; round++) {
// CLASS: resizable
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < 12; i++)
      sum += i ^ round;
  }
  return sum;
}

int main(void) {
  unsigned before = work(1);
  pid_t child = fork();
  if (child == 0) {
    printf("child %u\n", work(before));
    return 0;
  }
  int status = -1;
  waitpid(child, &status, 0);
  printf("parent %u, status %d\n", work(before + 1), status);
}
