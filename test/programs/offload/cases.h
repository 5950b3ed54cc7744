#include <omp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 64, ROUNDS = 8 };
#define EACH for (int i = 0; i < n; i++)

struct test {
  const char *name;
  long (*run)(int *a, int *b, int n);
};
#define CASE(name) {#name, name}

// Runs the cases that the arguments name, or else all. A region's first entry
// goes to the device, so each has several.
static int run_cases(const struct test *tests, size_t count, int argc,
                     char **argv) {
  for (const struct test *test = tests; test < tests + count; test++) {
    int chosen = argc == 1;
    for (int i = 1; i < argc; i++)
      chosen |= !strcmp(argv[i], test->name);
    for (int round = 0; chosen && round < ROUNDS; round++) {
      int a[N], b[N];
      for (int i = 0; i < N; i++)
        a[i] = i + round + 1, b[i] = 3 * i + 2;
      long result = test->run(a, b, N);
      unsigned sum = 0;
      for (int i = 0; i < N; i++)
        sum = (sum * 31 + (unsigned)a[i]) * 31 + (unsigned)b[i];
      printf("%s %ld %u\n", test->name, result, sum);
    }
  }
  return 0;
}

#define MAIN(...)                                                              \
  int main(int argc, char **argv) {                                            \
    static const struct test tests[] = {__VA_ARGS__};                          \
    return run_cases(tests, sizeof tests / sizeof *tests, argc, argv);         \
  }
