// Runs the steps that its arguments name.
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TABLE = 1 << 25, COUNT = 1 << 21 };
static uint64_t *table;
static uint32_t *order;

__attribute__((noinline)) uint64_t light(const uint32_t *index, long n) {
  uint64_t sum = 0;
  for (long i = 0; i < n; i++)
    sum += table[index[i]];
  return sum;
}

__attribute__((noinline)) uint64_t heavy(const uint32_t *index, long n) {
  uint64_t sum = 0;
  for (long i = 0; i < n; i++) {
    sum += table[index[i]];
    for (int round = 0; round < 6; round++)
      sum = (sum ^ sum >> 29) * 0xbf58476d1ce4e5b9u;
  }
  return sum;
}

__attribute__((noinline)) static void spread(uint32_t range) {
  for (uint32_t i = 0; i < range; i++)
    table[i] = i;
  for (uint64_t i = 0, bits = 1; i < COUNT; i++)
    order[i] = ((bits = bits * 6364136223846793005u + 1) >> 33) % range;
}

static void *entries(void *length) {
  uint64_t sum = 0;
  for (long at = 0; at + (long)length <= COUNT; at += (long)length) {
    errno = EDOM;
    __asm__ volatile("" ::: "memory");
    sum += light(order + at, (long)length);
    __asm__ volatile("" ::: "memory");
    sum += errno;
  }
  return (void *)sum;
}

static volatile sig_atomic_t signals;
static uint64_t expected;

static void on_alarm(int number) {
  if (light(order, 3000) != expected)
    _exit(3);
  signals++;
}

static void interrupted(void) {
  expected = light(order, 1000) + light(order + 1000, 1000) +
             light(order + 2000, 1000);
  signal(SIGALRM, on_alarm);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 300}, {0, 300}}, NULL);
  for (long at = 0; signals < 200; at++) {
    void *volatile memory = malloc(5000);
    free(memory);
    // The first long entry is the handler's.
    volatile uint64_t sum = signals > 20 ? light(order + at % 999, 2000) : 0;
  }
  signal(SIGALRM, SIG_IGN);
}

static void in_threads(int forks) {
  pthread_t threads[4];
  for (long i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, entries, (void *)(2048L << i));
  for (; forks; forks--) {
    int status;
    fflush(stdout);
    if (fork() == 0)
      exit(light(order, 5000) % 100);
    wait(&status);
    printf("child %d\n", status);
  }
  for (int i = 0; i < 4; i++) {
    void *sum;
    pthread_join(threads[i], &sum);
    printf("%p\n", sum);
  }
}

int main(int argc, char **argv) {
  table = malloc(TABLE * sizeof *table);
  order = malloc(COUNT * sizeof *order);
  spread(2048);
  for (char **step = argv + 1; *step; step++)
    if (!strcmp(*step, "large"))
      spread(TABLE);
    else if (!strcmp(*step, "heavy"))
      printf("%lu\n", heavy(order, COUNT));
    else if (!strcmp(*step, "signals"))
      interrupted();
    else if (!strcmp(*step, "threads") || !strcmp(*step, "fork"))
      in_threads(**step == 'f' ? 3 : 0);
    else
      printf("%p\n", entries((void *)atol(*step)));
}
