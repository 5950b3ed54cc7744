// Heat on a plate, as a hybrid program: each MPI rank owns a square of cells,
// trades its first and last rows with its neighbours at every step, and updates
// the square with OpenMP.
#include "problem.h"

#include <mpi.h>

static void trade_rows(double *field, int cells, int rank, int ranks) {
  int above = (rank + ranks - 1) % ranks, below = (rank + 1) % ranks;
  double *last = field + (ptrdiff_t)cells * cells;
  MPI_Sendrecv(field + cells, cells, MPI_DOUBLE, above, 0, last + cells, cells,
               MPI_DOUBLE, below, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(last, cells, MPI_DOUBLE, below, 1, field, cells, MPI_DOUBLE,
               above, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// Returns the squared change.
static double diffuse(double *next, const double *field, int cells) {
  double change = 0;
#pragma omp parallel for reduction(+ : change)
  for (int row = 1; row <= cells; row++)
    for (int at = row * cells + 1; at < (row + 1) * cells - 1; at++) {
      double flow = field[at - 1] + field[at + 1] + field[at - cells] +
                    field[at + cells] - 4 * field[at];
      next[at] = field[at] + flow / 8;
      change += flow * flow;
    }
  return change;
}

int main(int argc, char **argv) {
  struct problem problem = read_problem(argc, argv);
  int level, rank, ranks, points = (problem.cells + 2) * problem.cells;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  double *fields[] = {new_field(points), new_field(points)}, change = 0;
  for (int at = 0; at < points; at++)
    fields[0][at] = fields[1][at] = (at * 31 + rank * 17) % 101;
  for (int step = 0; step < problem.steps; step++) {
    trade_rows(fields[step % 2], problem.cells, rank, ranks);
    change = diffuse(fields[1 - step % 2], fields[step % 2], problem.cells);
    MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_MAX,
                  MPI_COMM_WORLD);
  }
  if (rank == 0) {
    printf("change %.6g\n", change);
    print_field("heat", fields[problem.steps % 2], points);
  }
  free(fields[0]);
  free(fields[1]);
  return MPI_Finalize();
}
