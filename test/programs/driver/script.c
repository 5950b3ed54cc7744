// Does what its arguments say, in order.
#include <dirent.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((noinline)) unsigned sized(int n) {
  unsigned sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += i * i % 7;
  return sum;
}

unsigned recursive(int depth) {
  unsigned sum = 1;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < depth; i++)
    sum += recursive(depth - 1);
  return sum;
}

static unsigned tiny(void) {
  unsigned sum = 0;
  for (int round = 0; round < 1000; round++)
    sum += sized(round % 16);
  return sum;
}

static void *mixed(void *sum) {
  for (int round = 0; round < 300; round++)
    *(unsigned *)sum += sized(1 << round % 17);
  return NULL;
}

static unsigned concurrent(void) {
  pthread_t threads[4];
  unsigned sums[4] = {0};
  for (int t = 0; t < 4; t++)
    pthread_create(&threads[t], NULL, mixed, &sums[t]);
  for (int t = 0; t < 4; t++)
    pthread_join(threads[t], NULL);
  return sums[0] + sums[1] + sums[2] + sums[3];
}

static unsigned forked(void) {
  int status = 0;
  fflush(stdout);
  if (fork() == 0)
    exit(sized(1 << 22) % 100);
  wait(&status);
  return status;
}

static unsigned count_threads(void) {
  unsigned count = 0;
  DIR *tasks = opendir("/proc/self/task");
  for (struct dirent *task; (task = readdir(tasks));)
    count += task->d_name[0] != '.';
  closedir(tasks);
  return count;
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
#define COMMAND(name, result)                                                  \
  if (strcmp(*argv, name) == 0)                                                \
  printf("%s %u\n", name, result)
  while (*++argv) {
    COMMAND("tiny", tiny());
    COMMAND("huge", sized(1 << 24));
    COMMAND("recurse", recursive(6));
    COMMAND("pthreads", concurrent());
    COMMAND("fork", forked());
    COMMAND("chdir", chdir("elsewhere"));
    COMMAND("threads", count_threads());
    COMMAND("point", *localeconv()->decimal_point);
  }
}
