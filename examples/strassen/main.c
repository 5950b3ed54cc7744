// Multiplies seeded matrices on the host and every device; see
// docs/examples.md.
#include "../hybrid/generate.h"
#include "../hybrid/options.h"
#include "strassen.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_SIDE = 1 << 20 };

static const char usage[] =
    "usage: strassen [OPTIONS] SIZE...\n"
    "Multiplies two generated matrices of each SIZE, and prints a checksum.\n"
    "A SIZE is N, or MxKxN for an M x K matrix times a K x N one.\n"
    "  --leaf N         halve until a side is at most N (default: 128)\n";

static struct shape parse_shape(char *text) {
  size_t sides[3], count = 0;
  while (text && count < 3)
    sides[count++] =
        whole_number("a side", strsep(&text, "x"), 1, LONGEST_SIDE);
  if (text || (count != 1 && count != 3))
    errx(BAD_USAGE, "a size is N or MxKxN, such as 1000 or 300x200x500");
  return count == 1 ? (struct shape){sides[0], sides[0], sides[0]}
                    : (struct shape){sides[0], sides[1], sides[2]};
}

// Every bit of every element counts.
static uint64_t checksum(const double *numbers, size_t count) {
  uint64_t hash = 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    memcpy(&bits, &numbers[i], sizeof bits);
    hash = (hash ^ hash >> 32 ^ bits) * 0x9e3779b97f4a7c15U;
  }
  return hash;
}

static void check(const struct plan *plan, const double *a, const double *b,
                  const double *c) {
  struct shape shape = plan->whole;
  double *row = allocate(shape.columns, sizeof *row);
  // The reference rounds too.
  double bound = 2 * strassen_error_bound(plan), largest = 0;
  for (size_t i = 0; i < shape.rows; i++) {
    memset(row, 0, shape.columns * sizeof *row);
    for (size_t k = 0; k < shape.inner; k++)
      for (size_t j = 0; j < shape.columns; j++)
        row[j] += a[i * shape.inner + k] * b[k * shape.columns + j];
    for (size_t j = 0; j < shape.columns; j++) {
      double found = c[i * shape.columns + j], error = fabs(found - row[j]);
      if (!(error <= bound))
        errx(EXIT_FAILURE, "check failed: element %zu, %zu is %.17g, not %.17g",
             i, j, found, row[j]);
      largest = fmax(largest, error);
    }
  }
  warnx("check passed: within %.1e of the naive product", largest);
  free(row);
}

static void run(struct shape shape, size_t leaf, struct common_options common) {
  double *c = allocate(shape.rows * shape.columns, sizeof *c);
  double *a = generate(shape.rows * shape.inner, &common.seed);
  double *b = generate(shape.inner * shape.columns, &common.seed);
  struct plan plan = strassen_plan(shape, leaf);
  strassen_multiply(&plan, a, b, c);
  printf("%zux%zux%zu: %d level%s, leaves %zux%zux%zu, checksum %016" PRIx64
         "\n",
         shape.rows, shape.inner, shape.columns, plan.levels,
         plan.levels == 1 ? "" : "s", plan.leaf.rows, plan.leaf.inner,
         plan.leaf.columns, checksum(c, shape.rows * shape.columns));
  if (fflush(stdout))
    err(EXIT_FAILURE, "cannot write the result");
  if (common.check)
    check(&plan, a, b, c);
  free(b);
  free(a);
  free(c);
}

int main(int argc, char **argv) {
  static const struct option table[] = {{"leaf", required_argument, NULL, 'l'},
                                        COMMON_OPTIONS};
  struct common_options common = {0};
  size_t leaf = 128;
  while (next_option(argc, argv, table, usage, &common) == 'l')
    leaf = whole_number("--leaf", optarg, PANEL, LONGEST_SIDE);
  int count = argc - optind;
  if (count < 1)
    errx(BAD_USAGE, "give a size, such as 1000; --help says more");

  struct shape *shapes = allocate(count, sizeof *shapes);
  for (int i = 0; i < count; i++)
    shapes[i] = parse_shape(argv[optind + i]);
  for (int i = 0; i < count; i++)
    run(shapes[i], leaf, common);
  free(shapes);
  return EXIT_SUCCESS;
}
