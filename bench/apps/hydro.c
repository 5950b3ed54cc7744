// A blast in a periodic box: the 2D Euler equations by finite volumes, with
// Rusanov fluxes and explicit time steps.
#include "problem.h"

#include <math.h>

enum { DENSITY, MOMENTUM_X, MOMENTUM_Y, ENERGY, VARIABLES };

static const double GAMMA = 1.4;
static const double COURANT = 0.4;

struct gas {
  int n;
  double *state[VARIABLES];
  double *flux[2][VARIABLES]; // Through each cell's lower face, by axis.
  double *pressure;
  double *signal_speed;
};

static void equation_of_state(struct gas *gas) {
#pragma omp parallel for
  for (int c = 0; c < gas->n * gas->n; c++) {
    double density = gas->state[DENSITY][c];
    double u = gas->state[MOMENTUM_X][c] / density;
    double v = gas->state[MOMENTUM_Y][c] / density;
    double kinetic = 0.5 * density * (u * u + v * v);
    gas->pressure[c] = (GAMMA - 1) * (gas->state[ENERGY][c] - kinetic);
    gas->signal_speed[c] =
        fabs(u) + fabs(v) + sqrt(GAMMA * gas->pressure[c] / density);
  }
}

// In units of the cell width.
static double time_step(const struct gas *gas) {
  double fastest = 0;
#pragma omp parallel for reduction(max : fastest)
  for (int c = 0; c < gas->n * gas->n; c++)
    if (gas->signal_speed[c] > fastest)
      fastest = gas->signal_speed[c];
  return COURANT / fastest;
}

static void physical_flux(const struct gas *gas, int axis, int c,
                          double flux[VARIABLES]) {
  double velocity = gas->state[MOMENTUM_X + axis][c] / gas->state[DENSITY][c];
  for (int k = 0; k < VARIABLES; k++)
    flux[k] = gas->state[k][c] * velocity;
  flux[MOMENTUM_X + axis] += gas->pressure[c];
  flux[ENERGY] += gas->pressure[c] * velocity;
}

static void face_fluxes(struct gas *gas, int axis) {
  int n = gas->n;
#pragma omp parallel for
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      int c = j * n + i;
      int lower = axis == 0 ? j * n + (i > 0 ? i : n) - 1
                            : ((j > 0 ? j : n) - 1) * n + i;
      double left[VARIABLES], right[VARIABLES];
      physical_flux(gas, axis, lower, left);
      physical_flux(gas, axis, c, right);
      double speed = fmax(gas->signal_speed[lower], gas->signal_speed[c]);
      for (int k = 0; k < VARIABLES; k++) {
        double jump = gas->state[k][c] - gas->state[k][lower];
        gas->flux[axis][k][c] = 0.5 * (left[k] + right[k] - speed * jump);
      }
    }
}

static void advance(struct gas *gas, int k, double dt) {
  int n = gas->n;
  const double *fx = gas->flux[0][k], *fy = gas->flux[1][k];
#pragma omp parallel for
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      int c = j * n + i;
      int east = i + 1 < n ? c + 1 : j * n;
      int north = j + 1 < n ? c + n : i;
      gas->state[k][c] -= dt * (fx[east] - fx[c] + fy[north] - fy[c]);
    }
}

int main(int argc, char **argv) {
  struct problem problem = read_problem(argc, argv);
  int n = problem.cells, cells = n * n;
  static struct gas gas;
  gas.n = n;
  gas.pressure = new_field(cells);
  gas.signal_speed = new_field(cells);
  for (int k = 0; k < VARIABLES; k++) {
    gas.state[k] = new_field(cells);
    gas.flux[0][k] = new_field(cells);
    gas.flux[1][k] = new_field(cells);
  }
#pragma omp parallel for
  for (int c = 0; c < cells; c++) {
    gas.state[DENSITY][c] = 1;
    gas.state[ENERGY][c] = c % n < n / 4 && c / n < n / 3 ? 25 : 2.5;
  }

  double time = 0;
  for (int step = 0; step < problem.steps; step++) {
    equation_of_state(&gas);
    double dt = time_step(&gas);
    face_fluxes(&gas, 0);
    face_fluxes(&gas, 1);
    for (int k = 0; k < VARIABLES; k++)
      advance(&gas, k, dt);
    time += dt / n;
  }
  printf("time %.17g\n", time);
  print_field("density", gas.state[DENSITY], cells);
  print_field("energy", gas.state[ENERGY], cells);
  return 0;
}
