// The assignment that copyprivate calls uses thread-local data.
#include "checksum.h"

static thread_local unsigned copies;
struct Value {
  unsigned number = 0;
  void operator=(const Value &other) { number = other.number + ++copies; }
};

int main() {
// CLASS: fixed
#pragma omp parallel
  {
    Value value;
#pragma omp single copyprivate(value)
    value.number = 1;
#pragma omp atomic
    out[0] += value.number;
  }
  show("copies");
}
