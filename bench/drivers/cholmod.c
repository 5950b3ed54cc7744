// Factorises a plate's stiffness matrix again and again, as a Newton iteration
// does, with CHOLMOD's supernodal method.
#include "sample.h"

#include <cholmod.h>

enum { EDGE = 150, UNKNOWNS = EDGE * EDGE, ITERATIONS = 6 };

static void add_entry(cholmod_triplet *entries, int row, int column,
                      double value) {
  ((int *)entries->i)[entries->nnz] = row;
  ((int *)entries->j)[entries->nnz] = column;
  ((double *)entries->x)[entries->nnz++] = value;
}

static cholmod_sparse *assemble(uint64_t seed, cholmod_common *common) {
  cholmod_triplet *entries = cholmod_allocate_triplet(
      UNKNOWNS, UNKNOWNS, (size_t)3 * UNKNOWNS, 1, CHOLMOD_REAL, common);
  require(entries != NULL, "cholmod_allocate_triplet");
  for (int node = 0; node < UNKNOWNS; node++) {
    add_entry(entries, node, node, 4 + 0.1 * sample_noise(&seed));
    if (node % EDGE != 0)
      add_entry(entries, node - 1, node, -1);
    if (node >= EDGE)
      add_entry(entries, node - EDGE, node, -1);
  }
  cholmod_sparse *matrix = cholmod_triplet_to_sparse(entries, 0, common);
  cholmod_free_triplet(&entries, common);
  return matrix;
}

int main(void) {
  cholmod_common common;
  cholmod_start(&common);
  common.supernodal = CHOLMOD_SUPERNODAL;
  cholmod_dense *load = cholmod_ones(UNKNOWNS, 1, CHOLMOD_REAL, &common);
  cholmod_factor *factor = NULL;
  uint64_t digest = 0;
  for (int iteration = 0; iteration < ITERATIONS; iteration++) {
    cholmod_sparse *matrix = assemble(iteration, &common);
    if (factor == NULL)
      factor = cholmod_analyze(matrix, &common);
    require(cholmod_factorize(matrix, factor, &common), "cholmod_factorize");
    cholmod_dense *solution = cholmod_solve(CHOLMOD_A, factor, load, &common);
    require(solution != NULL, "cholmod_solve");
    digest = sample_digest(digest, solution->x, UNKNOWNS * sizeof(double));
    cholmod_free_dense(&solution, &common);
    cholmod_free_sparse(&matrix, &common);
  }
  print_digest(digest);
  cholmod_free_factor(&factor, &common);
  cholmod_free_dense(&load, &common);
  cholmod_finish(&common);
  return 0;
}
