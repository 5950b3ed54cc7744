// Each region shows where its data lies.
#include "cases.h"

// OFFLOAD: DevicePointer
static long stored_as_integer(int *a, int *b, int n) {
  uintptr_t seen = 0;
#pragma omp target map(a[0 : n]) map(from : seen)
  seen = (uintptr_t)a;
  return seen == (uintptr_t)a;
}

// OFFLOAD: DevicePointer
static long compared_as_integer(int *a, int *b, int n) {
  uintptr_t on_host = (uintptr_t)a;
#pragma omp target map(a[0 : n], b[0 : n])
  b[0] = (uintptr_t)a == on_host;
  return 0;
}

// OFFLOAD: DevicePointer
static long compared_with_mapped_pointer(int *a, int *b, int n) {
  struct {
    int *address;
  } on_host = {a};
#pragma omp target map(a[0 : n], b[0 : n]) map(to : on_host)
  b[0] = on_host.address == a;
  return 0;
}

// OFFLOAD: DevicePointer
static long stored_through_local_array(int *a, int *b, int n) {
  int *seen = NULL;
#pragma omp target map(a[0 : n]) map(from : seen)
  {
    int *local[N];
    EACH local[i] = a + i;
    seen = local[n - N];
  }
  return seen == a;
}

// OFFLOAD: DevicePointer
static long copied_from_local_array(int *a, int *b, int n) {
  int *seen[N];
#pragma omp target map(a[0 : n]) map(from : seen)
  {
    int *local[N];
    EACH local[i] = a + i;
    __builtin_memcpy((void *)seen, (void *)local, n * sizeof *local);
  }
  return seen[0] == a;
}

// OFFLOAD: DevicePointer; 19: StructuredMap
static long copied_with_its_struct(int *a, int *b, int n) {
  struct {
    int count, *first, *second;
  } holder = {n, a, b}, copy;
#pragma omp target map(to : holder) map(holder.first[0 : n]) map(from : copy)
  copy = holder;
  return copy.first == a;
}

MAIN(CASE(copied_with_its_struct), CASE(stored_as_integer), CASE(compared_as_integer),
     CASE(compared_with_mapped_pointer), CASE(stored_through_local_array),
     CASE(copied_from_local_array))
