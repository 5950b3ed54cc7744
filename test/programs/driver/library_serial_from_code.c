// After kmp_set_library_serial, libomp gives a team one thread whatever its clause says.
#include "checksum.h"

int main(void) {
  kmp_set_library_serial();
#pragma omp parallel num_threads(4)
  out[omp_get_thread_num()] = omp_get_num_threads();
  show("serial");
}
