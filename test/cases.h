// Runs the unit test that the command line names, under many seeds.
#ifndef ADAPT_TEST_CASES_H
#define ADAPT_TEST_CASES_H

#include "test/seeded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 40 };

static unsigned seed;

static inline void check(bool holds, const char *text, const char *file,
                         int line) {
  if (holds)
    return;
  fprintf(stderr, "%s:%d: with seed %u: %s\n", file, line, seed, text);
  exit(1);
}
#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)

struct test_case {
  const char *name;
  void (*run)(void);
};
#define TEST(name) {#name, test_##name}

static inline int run_case(int argc, char **argv, const struct test_case *tests,
                           size_t count, void (*reset)(void)) {
  for (size_t i = 0; argc == 2 && i < count; i++)
    if (strcmp(argv[1], tests[i].name) == 0) {
      for (seed = 1; seed <= SEEDS; seed++) {
        random_state = seed;
        reset();
        tests[i].run();
      }
      return 0;
    }
  fprintf(stderr, "usage: %s NAME\n", argv[0]);
  return 2;
}

#endif
