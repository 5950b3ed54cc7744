// Heat conduction in a cube with a pulsing source: one symmetric red-black
// over-relaxation sweep per implicit time step.
#include "problem.h"

#include <math.h>

enum { RED, BLACK };

static const double OMEGA = 1.3;
static const double DIAGONAL = 6.1;

// Cells 1 to n along each edge, inside a layer that stays cold.
struct cube {
  int n;
  double *heat, *source;
};

static int row_start(const struct cube *cube, int k, int j) {
  return (k * (cube->n + 2) + j) * (cube->n + 2);
}

static double defect(const struct cube *cube, int c) {
  const double *u = cube->heat;
  int row = cube->n + 2, plane = row * row;
  return cube->source[c] + u[c - 1] + u[c + 1] + u[c - row] + u[c + row] +
         u[c - plane] + u[c + plane] - DIAGONAL * u[c];
}

// Shares its loop among the caller's team.
static void relax(const struct cube *cube, int colour) {
  int n = cube->n;
#pragma omp for collapse(2)
  for (int k = 1; k <= n; k++)
    for (int j = 1; j <= n; j++)
      for (int i = 1 + (k + j + colour) % 2; i <= n; i += 2) {
        int c = row_start(cube, k, j) + i;
        cube->heat[c] += OMEGA / DIAGONAL * defect(cube, c);
      }
}

static void symmetric_sweep(const struct cube *cube) {
#pragma omp parallel
  {
    relax(cube, RED);
    relax(cube, BLACK);
    relax(cube, BLACK);
    relax(cube, RED);
  }
}

static void set_source(const struct cube *cube, int step) {
  int side = cube->n + 2;
  double pulse = 1 + sin(0.05 * step);
#pragma omp parallel for
  for (int c = 0; c < side * side * side; c++)
    cube->source[c] = (DIAGONAL - 6) * cube->heat[c] + pulse;
}

static double defect_norm(const struct cube *cube) {
  int n = cube->n;
  double squares = 0;
#pragma omp parallel for collapse(2) reduction(+ : squares)
  for (int k = 1; k <= n; k++)
    for (int j = 1; j <= n; j++)
      for (int i = 1; i <= n; i++) {
        double d = defect(cube, row_start(cube, k, j) + i);
        squares += d * d;
      }
  return sqrt(squares);
}

int main(int argc, char **argv) {
  struct problem problem = read_problem(argc, argv);
  int side = problem.cells + 2, points = side * side * side;
  struct cube cube = {problem.cells, new_field(points), new_field(points)};
  double defects = 0;
  for (int step = 0; step < problem.steps; step++) {
    set_source(&cube, step);
    symmetric_sweep(&cube);
    defects += defect_norm(&cube);
  }
  // The last digits of a reduction depend on the order in which threads arrive.
  printf("mean defect %.8g\n", defects / problem.steps);
  print_field("heat", cube.heat, points);
  free(cube.heat);
  free(cube.source);
  return 0;
}
