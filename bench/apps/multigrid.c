// A 2D Poisson problem whose source drifts, followed by one V-cycle per step.
// Every region meets every size, from the finest grid down to a single point.
#include "problem.h"

#include <math.h>
#include <stddef.h>

enum { MOST_LEVELS = 10 };

// Points 0 to n along each edge, of which the outermost stay zero. The source
// is scaled by the square of the spacing.
struct level {
  int n;
  double *solution, *source, *scratch;
};

static double neighbours(const double *field, int p, int stride) {
  return field[p - 1] + field[p + 1] + field[p - stride] + field[p + stride];
}

static void jacobi(const struct level *level, const double *from, double *to) {
  int n = level->n, stride = n + 1;
#pragma omp parallel for
  for (int j = 1; j < n; j++)
    for (int p = j * stride + 1; p < j * stride + n; p++)
      to[p] = 0.2 * (from[p] + neighbours(from, p, stride) + level->source[p]);
}

static void smooth(const struct level *level) {
  jacobi(level, level->solution, level->scratch);
  jacobi(level, level->scratch, level->solution);
}

// Leaves the residual in the scratch field and returns its norm.
static double residual(const struct level *level) {
  int n = level->n, stride = n + 1;
  const double *u = level->solution;
  double squares = 0;
#pragma omp parallel for reduction(+ : squares)
  for (int j = 1; j < n; j++)
    for (int p = j * stride + 1; p < j * stride + n; p++) {
      double r = level->source[p] + neighbours(u, p, stride) - 4 * u[p];
      level->scratch[p] = r;
      squares += r * r;
    }
  return sqrt(squares);
}

static void coarsen(const struct level *fine, const struct level *coarse) {
  int n = coarse->n, stride = fine->n + 1;
#pragma omp parallel for
  for (int j = 1; j < n; j++)
    for (int i = 1; i < n; i++) {
      int p = 2 * (j * stride + i);
      coarse->source[j * (n + 1) + i] =
          2 * fine->scratch[p] + 0.5 * neighbours(fine->scratch, p, stride);
      coarse->solution[j * (n + 1) + i] = 0;
    }
}

static void correct(const struct level *fine, const struct level *coarse) {
  int n = fine->n, stride = coarse->n + 1;
#pragma omp parallel for
  for (int j = 1; j < n; j++) {
    const double *below = &coarse->solution[(ptrdiff_t)(j / 2) * stride];
    const double *above = j % 2 ? below + stride : below;
    for (int i = 1; i < n; i++)
      fine->solution[j * (n + 1) + i] +=
          0.25 * (below[i / 2] + below[(i + 1) / 2] + above[i / 2] +
                  above[(i + 1) / 2]);
  }
}

static void v_cycle(const struct level *levels, int count) {
  for (int l = 0; l + 1 < count; l++) {
    smooth(&levels[l]);
    residual(&levels[l]);
    coarsen(&levels[l], &levels[l + 1]);
  }
  smooth(&levels[count - 1]);
  for (int l = count - 2; l >= 0; l--) {
    correct(&levels[l], &levels[l + 1]);
    smooth(&levels[l]);
  }
}

static void set_source(const struct level *level, int step) {
  int n = level->n;
  double drift = sin(0.1 * step);
#pragma omp parallel for
  for (int j = 1; j < n; j++)
    for (int i = 1; i < n; i++)
      level->source[j * (n + 1) + i] = (i + drift * j) / n / n / n;
}

int main(int argc, char **argv) {
  struct problem problem = read_problem(argc, argv);
  static struct level levels[MOST_LEVELS];
  int count = 0;
  for (int n = problem.cells; n >= 2; n /= 2) {
    int points = (n + 1) * (n + 1);
    levels[count++] = (struct level){n, new_field(points), new_field(points),
                                     new_field(points)};
  }
  for (int step = 0; step < problem.steps; step++) {
    set_source(levels, step);
    v_cycle(levels, count);
  }
  // The last digits of a reduction depend on the order in which threads arrive.
  printf("residual %.8g\n", residual(levels));
  print_field("solution", levels->solution,
              (problem.cells + 1) * (problem.cells + 1));
  return 0;
}
