// Members, lambdas, iterators and containers that live for one iteration.
#include "checksum.h"
#include <algorithm>
#include <map>
#include <string>
#include <vector>

struct Field {
  std::vector<unsigned> cells = std::vector<unsigned>(N, 2);

  template <typename Update> void each(Update update) {
// CLASS: resizable
#pragma omp parallel for
    for (size_t i = 0; i < cells.size(); i++)
      cells[i] = update(cells[i], i);
  }
};

int main() {
  Field field;
  unsigned scale = opaque(3), most = 0;
  field.each([&](unsigned old, size_t i) { return old * scale + i; });
  field.each([](unsigned old, size_t i) {
    std::vector<unsigned> row(i + 1, old);
    row.push_back(i);
    std::sort(row.begin(), row.end());
    std::map<unsigned, std::string> names{{old, std::string(i, 'x')}};
    return row[1] + names[old].size();
  });
// CLASS: resizable
#pragma omp parallel for reduction(max : most)
  for (unsigned cell : field.cells)
    most = std::max(most, cell % 29);
  std::vector<unsigned> history;
// CLASS: foldable
#pragma omp parallel for firstprivate(history)
  for (int i = 0; i < N; i++) {
    history.push_back(i);
    out[i] = history.size() + most;
  }
  show("containers");
}
