// No region here can tell where it runs.
#include "cases.h"

struct point {
  int x, y;
};
#pragma omp declare target
static const int weights[4] = {2, 3, 5, 7};
#pragma omp end declare target
static int weigh(int value) { return value * weights[value % 4]; }

// OFFLOAD: HostOrDevice
static long combined(int *a, int *b, int n) {
#pragma omp target teams distribute parallel for map(to : a[0 : n])            \
    map(b[0 : n])
  EACH b[i] += weigh(a[i]);
  return 0;
}

// OFFLOAD: HostOrDevice
static long teams_alone(int *a, int *b, int n) {
#pragma omp target teams distribute num_teams(2) map(to : a[0 : n])            \
    map(from : b[0 : n])
  EACH b[i] = a[i] / 3;
  return 0;
}

// OFFLOAD: HostOrDevice
static long threads_alone(int *a, int *b, int n) {
#pragma omp target parallel for map(a[0 : n])
  EACH if (a[i] % 3) a[i] = 0;
  return 0;
}

// OFFLOAD: HostOrDevice
static long sections_with_offsets(int *a, int *b, int n) {
#pragma omp target map(to : a[8 : 16]) map(b[32 : 16])
  for (int i = 0; i < 16; i++)
    b[32 + i] -= a[8 + i];
  return 0;
}

// OFFLOAD: HostOrDevice
static long rows(int *a, int *b, int n) {
  int side = n / 8;
  int (*grid)[side] = (void *)b;
#pragma omp target teams distribute parallel for collapse(2)                   \
    map(grid[1 : side - 1][0 : side])
  for (int i = 1; i < side; i++)
    for (int j = 0; j < side; j++)
      grid[i][j] += i * j;
  return 0;
}

// OFFLOAD: HostOrDevice
static long integer_reduction(int *a, int *b, int n) {
  long sum = 5;
  int most = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)            \
    reduction(max : most) map(to : a[0 : n])
  EACH {
    sum += a[i];
    most = a[i] > most ? a[i] : most;
  }
  return sum * most;
}

// OFFLOAD: HostOrDevice
static long private_array(int *a, int *b, int n) {
  int local[4] = {1, 2, 3, 4};
#pragma omp target firstprivate(local) map(b[0 : n])
  EACH b[i] = ++local[i % 4];
  return local[0];
}

// OFFLOAD: HostOrDevice
static long whole_struct(int *a, int *b, int n) {
  struct point p = {a[0], n};
#pragma omp target map(p)
  p.x *= p.y;
  return p.x;
}

// OFFLOAD: HostOrDevice
static long atomic_update(int *a, int *b, int n) {
#pragma omp target teams distribute parallel for map(to : a[0 : n])            \
    map(b[0 : 4])
  EACH {
#pragma omp atomic
    b[a[i] % 4]++;
  }
  return 0;
}

MAIN(CASE(combined), CASE(teams_alone), CASE(threads_alone),
     CASE(sections_with_offsets), CASE(rows), CASE(integer_reduction),
     CASE(private_array), CASE(whole_struct), CASE(atomic_update))
