// Logical threads wait inside templates, lambdas, recursion and destructors,
// some of them while an exception is on its way up.
#include "checksum.h"
#include <stdexcept>
#include <string>

static void pass_on(unsigned value) {
  int me = omp_get_thread_num();
  unsigned next = out[(me + 1) % omp_get_num_threads()];
#pragma omp barrier
  out[me] = next * 3 + value + me;
#pragma omp barrier
}

struct Farewell {
  unsigned value;
  ~Farewell() { pass_on(value); }
};

template <class Step> __attribute__((noinline)) void descend(int depth, Step step) {
  Farewell farewell{unsigned(depth)};
  depth ? descend(depth - 1, step) : step();
}

int main() {
  for (int round = 0; round < opaque(20); round++) {
// CLASS: foldable
#pragma omp parallel
    {
      std::string text(20 + omp_get_thread_num(), 'x');
      try {
        descend(round % 4, [&] {
          pass_on(text.size());
          if ((omp_get_thread_num() + round) % 3)
            throw std::runtime_error(text);
        });
      } catch (const std::runtime_error &) {
        text += "caught";
      }
      pass_on(text.size());
    }
    show("callees");
  }
}
