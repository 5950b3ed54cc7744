// Relies on private and firstprivate objects being constructed and destroyed
// once per thread, however few iterations there are.
#include <atomic>
#include <cstdio>

static std::atomic<int> made, copied, destroyed;

struct Probe {
  int value = 3;
  Probe() { ++made; }
  Probe(const Probe &other) : value(other.value) { ++copied; }
  ~Probe() { ++destroyed; }
};

int main() {
  Probe scratch, seed;
  int sum = 0;
  for (int round = 0; round < 300; round++) {
// CLASS: foldable
#pragma omp parallel for private(scratch) firstprivate(seed) reduction(+ : sum)
    for (int i = 0; i < 3; i++) {
      scratch.value = seed.value + i;
      sum += scratch.value;
    }
  }
  std::printf("%d %d %d %d\n", sum, +made, +copied, +destroyed);
}
