// Relies on loops over iterators, on members that a byte store may change, and
// on every earlier store having been made when a loop throws.
// TARGETS: native
#include "trial.h"
#include <numeric>
#include <vector>

using Words = std::vector<unsigned>;

KERNEL unsigned range(const Words &words) {
  unsigned sum = 0;
  // LOOP: transformed
  for (unsigned word : words)
    sum = sum * 3 + word;
  return sum;
}

KERNEL void algorithms(Words &words) {
  std::partial_sum(words.rbegin(), words.rend(), words.rbegin());
  std::adjacent_difference(words.begin(), words.end(), words.begin());
}

struct Writer {
  unsigned char *cursor;
  unsigned state;

  KERNEL void write(const Words &words) {
    for (unsigned word : words)
      *cursor++ = (state = state * 3 + word) >> 8;
  }
};

KERNEL void overrun(Words &words, int n) {
  for (int i = 2; i < n; i++)
    words.at(i) += words[i - 2] * 3;
}

int main() {
  EACH_TRIP_COUNT(n) {
    Words words(n);
    scrambled(words.data(), n * 4);
    algorithms(words);
    Writer writer{reinterpret_cast<unsigned char *>(words.data()) + n, 1};
    writer.write(words);
    try {
      overrun(words, n + n % 2 * 9);
    } catch (...) {
      observe(1);
    }
    observe(range(words));
  }
  report("containers");
}
