// The command line and the storage of the applications.
#ifndef ADAPT_BENCH_PROBLEM_H
#define ADAPT_BENCH_PROBLEM_H

#include <stdio.h>
#include <stdlib.h>

struct problem {
  int cells; // Along one edge.
  int steps;
};

static inline struct problem read_problem(int argc, char **argv) {
  long cells = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
  long steps = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
  if (cells < 2 || cells > 1024 || steps < 1 || steps > 1000000) {
    fprintf(stderr, "usage: %s CELLS (2-1024) STEPS (1-1000000)\n", argv[0]);
    exit(EXIT_FAILURE);
  }
  return (struct problem){(int)cells, (int)steps};
}

static inline double *new_field(int points) {
  double *field = calloc(points, sizeof *field);
  if (field == NULL) {
    perror("calloc");
    exit(EXIT_FAILURE);
  }
  return field;
}

// Summed serially, so that every digit is reproducible.
static inline void print_field(const char *name, const double *field,
                               int points) {
  double sum = 0;
  for (int i = 0; i < points; i++)
    sum += field[i] * (1 + i % 7);
  printf("%s %.17g\n", name, sum);
}

#endif
