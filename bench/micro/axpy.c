// One site, y += a*x, called with a fixed size or with a mix of sizes.
#include "stopwatch.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST = 16, SIZES = 10, LARGEST = SMALLEST << 2 * (SIZES - 1) };
enum { MOST_BURSTS = 10 * SIZES };

// Calls of one size in a row. The clock is read only between bursts.
struct burst {
  int rank;
  int calls;
};

struct schedule {
  struct burst bursts[MOST_BURSTS];
  int count;
  bool if_clause;
};

static double x[LARGEST], y[LARGEST];
static long calls_made[SIZES];

// External, so that the compiler cannot specialise them for their one caller.
__attribute__((noinline)) void axpy(int n, double a, const double *from,
                                    double *to) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    to[i] += a * from[i];
}

__attribute__((noinline)) void axpy_if(int n, double a, const double *from,
                                       double *to) {
#pragma omp parallel for if (n > 10000)
  for (int i = 0; i < n; i++)
    to[i] += a * from[i];
}

static int size_of(int rank) { return SMALLEST << 2 * rank; }

// Every size equally often, in a seeded random order.
static struct schedule log_uniform(void) {
  struct schedule schedule = {.count = MOST_BURSTS};
  uint32_t seed = 1;
  for (int i = 0; i < MOST_BURSTS; i++) {
    seed = seed * 1664525U + 1013904223U;
    uint32_t slot = (seed >> 16) % (i + 1);
    schedule.bursts[i] = schedule.bursts[slot];
    schedule.bursts[slot] = (struct burst){i % SIZES, 1};
  }
  return schedule;
}

static struct schedule read_schedule(const char *name) {
  if (strcmp(name, "mixed") == 0)
    return log_uniform();
  if (strcmp(name, "rare-huge") == 0)
    return (struct schedule){{{0, 10000}, {SIZES - 1, 1}}, 2, false};
  char *suffix = NULL;
  long size = strtol(name, &suffix, 10);
  for (int rank = 0; rank < SIZES; rank++)
    if (size_of(rank) == size)
      return (struct schedule){
          {{rank, 1 + 65536 / size_of(rank)}}, 1, strcmp(suffix, "-if") == 0};
  fputs("usage: axpy 16|64|...|4194304|16-if|mixed|rare-huge\n", stderr);
  exit(EXIT_FAILURE);
}

// Adds to the time spent on each size, and returns the number of calls.
static long play(const struct schedule *schedule, double ns[SIZES]) {
  void (*kernel)(int, double, const double *, double *) =
      schedule->if_clause ? axpy_if : axpy;
  long calls = 0;
  for (int i = 0; i < schedule->count; i++) {
    struct burst burst = schedule->bursts[i];
    double start = now_ns();
    for (int call = 0; call < burst.calls; call++)
      kernel(size_of(burst.rank), 2, x, y);
    ns[burst.rank] += now_ns() - start;
    calls_made[burst.rank] += burst.calls;
    calls += burst.calls;
  }
  return calls;
}

// Small integers add exactly, so the result is known for any number of calls.
static int wrong_elements(int used) {
  int wrong = 0;
  for (int i = 0; i < used; i++) {
    long updates = 0;
    for (int rank = SIZES - 1; rank >= 0 && i < size_of(rank); rank--)
      updates += calls_made[rank];
    wrong += y[i] != 2 * x[i] * (double)updates;
  }
  return wrong;
}

int main(int argc, char **argv) {
  struct schedule schedule = read_schedule(argc == 2 ? argv[1] : "");
  int used = schedule.count > 1 ? LARGEST : size_of(schedule.bursts[0].rank);
  for (int i = 0; i < used; i++)
    x[i] = 1 + i % 7;

  // The first pass pays for page faults and for starting threads.
  double warm_up[SIZES] = {0}, ns[SIZES] = {0};
  play(&schedule, warm_up);
  long calls = 0;
  double start = now_ns();
  do
    calls += play(&schedule, ns);
  while (now_ns() - start < MEASURED_NS);

  for (int rank = 0; rank < SIZES; rank++)
    if (calls_made[rank] > 0)
      print_part(size_of(rank), ns[rank], calls);
  printf("%d wrong elements\n", wrong_elements(used));
  return 0;
}
