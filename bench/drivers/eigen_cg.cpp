// Implicit heat conduction on a square, with Eigen's conjugate gradients.
#include "sample.h"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <vector>

int main() {
  constexpr int Edge = 100, Unknowns = Edge * Edge, Steps = 50;
  // Eigen threads the product only for a row-major matrix with both triangles.
  using Matrix = Eigen::SparseMatrix<double, Eigen::RowMajor>;

  uint64_t Seed = 1;
  std::vector<Eigen::Triplet<double>> Entries;
  Eigen::VectorXd Heat(Unknowns);
  for (int Node = 0; Node < Unknowns; ++Node) {
    Heat[Node] = sample_noise(&Seed);
    Entries.emplace_back(Node, Node, 4.01);
    for (int Neighbour : {Node % Edge ? Node - 1 : -1, Node - Edge})
      if (Neighbour >= 0) {
        Entries.emplace_back(Node, Neighbour, -1);
        Entries.emplace_back(Neighbour, Node, -1);
      }
  }
  Matrix System(Unknowns, Unknowns);
  System.setFromTriplets(Entries.begin(), Entries.end());

  Eigen::ConjugateGradient<Matrix, Eigen::Lower | Eigen::Upper> Solver(System);
  Solver.setTolerance(1e-10);
  for (int Step = 0; Step < Steps; ++Step) {
    Eigen::VectorXd Source = 0.01 * Heat;
    Heat = Solver.solve(Source);
    require(Solver.info() == Eigen::Success, "ConjugateGradient");
  }
  print_digest(sample_digest(0, Heat.data(), Unknowns * sizeof(double)));
}
