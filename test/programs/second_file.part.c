#include <omp.h>

static _Thread_local unsigned calls;
static unsigned copy[64];

unsigned pure(unsigned x) { return x * x + 1; }
unsigned tagged(unsigned x) { return x * 8 + omp_get_thread_num(); }
unsigned counted(void) { return ++calls; }

void rotate(unsigned *data, int n) {
#pragma omp for
  for (int i = 0; i < n; i++)
    copy[i] = data[(i + 11) % n];
#pragma omp for
  for (int i = 0; i < n; i++)
    data[i] = copy[i];
}

void square(unsigned *data, int n) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    data[i] *= data[i];
}
