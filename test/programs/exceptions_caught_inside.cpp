// Relies on exceptions thrown and caught within one iteration unwinding their
// locals and releasing their mutex, while the caller has a try block too.
#include <cstdio>
#include <mutex>
#include <stdexcept>
#include <vector>

static std::mutex guard;
static int attempts;

[[gnu::noinline]] static int checked(int value) {
  std::vector<int> copies(3, value);
  std::lock_guard<std::mutex> hold(guard);
  attempts++;
  if (value % 5 == 0)
    throw std::domain_error("multiple of five");
  return copies[2];
}

int main() {
  int sum = 0, failures = 0;
  for (int round = 0; round < 200; round++) {
    try {
// CLASS: resizable
#pragma omp parallel for reduction(+ : sum, failures)
      for (int i = 0; i < 6; i++) {
        try {
          sum += checked(round + i);
        } catch (const std::domain_error &) {
          failures++;
        }
      }
      sum += checked(round);
    } catch (const std::exception &) {
      failures += 1000;
    }
  }
  std::printf("%d %d %d\n", sum, failures, attempts);
}
