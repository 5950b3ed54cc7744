// The destructor of what is thrown is in another file, and asks for its thread.
#include "checksum.h"

struct Error {
  unsigned *slot;
  ~Error();
};

int main() {
// CLASS: foldable|fixed
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    try {
      throw Error{&out[i]};
    } catch (const Error &) {
    }
  show("destroyed");
}
