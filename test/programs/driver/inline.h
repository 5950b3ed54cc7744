#include <omp.h>

__attribute__((noinline)) inline int number() { return omp_get_thread_num(); }

struct Filler {
  unsigned *data, size;
  __attribute__((noinline)) Filler(unsigned *data)
      : data(data), size(omp_get_num_threads()) {}
  __attribute__((noinline)) void fill(int n) {
#pragma omp for
    for (int i = 0; i < n; i++)
      data[i] = size * 9 + number();
  }
};
