// Advances Markov chains of several sizes with Eigen's dense product.
#include "sample.h"

#include <Eigen/Core>

int main() {
  // Each size gets the same share of the arithmetic.
  constexpr int MultiplicationsPerSize = 400'000'000;
  uint64_t Seed = 1, Digest = 0;
  for (int States : {32, 48, 64, 96, 128, 192}) {
    Eigen::MatrixXd Transition(States, States);
    for (double &Weight : Transition.reshaped())
      Weight = sample_noise(&Seed);
    for (auto Column : Transition.colwise())
      Column /= Column.sum();

    Eigen::MatrixXd Power = Transition, Next(States, States);
    int Steps = MultiplicationsPerSize / (States * States * States);
    for (int Step = 0; Step < Steps; ++Step) {
      Next.noalias() = Transition * Power;
      Power.swap(Next);
    }
    Digest = sample_digest(Digest, Power.data(), Power.size() * sizeof(double));
  }
  print_digest(Digest);
}
