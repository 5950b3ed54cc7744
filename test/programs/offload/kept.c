#include "cases.h"

void keep(int *data, int n);
void drop(int *data, int n);

// OFFLOAD: HostOrDevice, on the device already
static long kept_elsewhere(int *a, int *b, int n) {
  keep(a, n);
  a[0] = -1;
#pragma omp target map(to : a[0 : n]) map(b[0 : n])
  b[0] = a[0];
  drop(a, n);
  return 0;
}

// OFFLOAD: HostOrDevice, on the device already
static long partly_kept_elsewhere(int *a, int *b, int n) {
  int local[16] = {0};
  keep(local + 8, 4);
  local[9] = 1;
#pragma omp target map(b[0 : n])
  b[0] = local[9];
  drop(local + 8, 4);
  return 0;
}

// OFFLOAD: HostOrDevice
static long not_kept(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0]++;
  return 0;
}

MAIN(CASE(kept_elsewhere), CASE(partly_kept_elsewhere), CASE(not_kept))
