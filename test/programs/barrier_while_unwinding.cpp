// Relies on each thread counting its own exceptions across a barrier.
#include <cstdio>
#include <exception>
#include <omp.h>

static long counted[64];

struct Phase {
  ~Phase() {
#pragma omp barrier
    counted[omp_get_thread_num()]++;
  }
};

int main() {
  for (int entry = 0; entry < 40; entry++)
    // CLASS: foldable
#pragma omp parallel
    for (int round = 0; round < 20; round++)
      try {
        Phase phase;
        throw round;
      } catch (int thrown) {
        counted[omp_get_thread_num()] += thrown;
      }
  std::printf("%ld %d\n", counted[0], std::uncaught_exceptions());
}
