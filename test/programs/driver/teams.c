// Prints what depends on the environment's settings. Its arguments are steps.
#include "../checksum.h"
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

#define STEP __attribute__((noinline)) void

STEP numbered(void) {
#pragma omp parallel
  out[omp_get_thread_num()] = omp_get_num_threads() + 9 * omp_get_max_threads();
}

// For more than four threads only.
STEP summed(void) {
  float sum = 0.1f;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += (i % 3 ? 1.0f : -977.0f) / (i + 1);
  printf("%a ", sum);
}

STEP mapped(void) {
#pragma omp parallel for schedule(runtime)
  for (int i = 0; i < N; i++)
    out[i] = omp_get_thread_num();
}

// Each iteration runs once, whichever thread gets it.
STEP covered(void) {
#pragma omp parallel
  for (int n = N; n >= 0; n = n ? n / 4 : -1) {
#pragma omp for schedule(runtime)
    for (int i = 0; i < n; i++)
      out[i] = out[i] * 3 + omp_get_num_threads();
  }
}

STEP plain(void) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = i;
}

static int (*volatile unseen)(int) = abs;

STEP unknown(void) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = unseen(-i);
}

// A token goes round the team, whose threads never give up their core.
STEP spinning(void) {
  atomic_int turn = 0;
#pragma omp parallel
  for (int lap = 0, size = omp_get_num_threads(); lap < 500; lap++) {
    int mine = lap * size + omp_get_thread_num();
    while (turn != mine)
      ;
    out[0] = out[0] * 3 + mine;
    turn++;
  }
}

// Before any worker exists, this confines the whole process.
STEP confine(void) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
}

STEP alone(void) {
#pragma omp parallel num_threads(1)
  out[omp_get_thread_num()] = 1;
}

int main(int argc, char **argv) {
#define RUN(step, times)                                                       \
  for (int i = 0; i < times && strcmp(*argv, #step) == 0; i++)                 \
    step(), show(#step);
  while (*++argv) {
    RUN(numbered, 12) RUN(summed, 12) RUN(mapped, 12) RUN(covered, 12)
    RUN(plain, 12) RUN(unknown, 12) RUN(spinning, 1) RUN(confine, 1) RUN(alone, 1)
  }
}
