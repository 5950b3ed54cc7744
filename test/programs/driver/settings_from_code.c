// libomp's settings can also come from kmp_set_defaults, which getenv does not show.
#include "checksum.h"

int main(void) {
  kmp_set_defaults("KMP_SCHEDULE=static,greedy");
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    out[i] = omp_get_thread_num();
  show("greedy");
}
