// Threads of one team never share the address of a private variable.
#include "checksum.h"
#include <stdint.h>

int main(void) {
  uintptr_t places[8] = {0};
// CLASS: foldable|fixed
#pragma omp parallel
  {
    int own;
    places[omp_get_thread_num()] = (uintptr_t)&own;
  }
  printf("%d\n", places[0] == places[1]);
}
