// The linker may keep the copies of these functions that the plugin never saw.
#include "../checksum.h"
#include "inline.h"

int main() {
#pragma omp parallel
  Filler(out).fill(N);
  show("inline");
}
