// The broadcast runs the program's own assignment once for each other thread.
#include "checksum.h"
#include <vector>

struct Counted {
  std::vector<unsigned> values;
  void operator=(const Counted &other) {
    values = other.values;
#pragma omp atomic
    out[N - 1]++;
  }
};

int main() {
  for (int round = 0; round < opaque(20); round++) {
// CLASS: foldable
#pragma omp parallel
    for (int pass = 1; pass < 3; pass++) {
      Counted object;
      unsigned array[3];
#pragma omp single copyprivate(object, array)
      object.values.assign(pass, array[1] = round + pass);
      out[omp_get_thread_num()] += object.values.back()++ * array[1]++;
    }
    show("broadcast");
  }
}
