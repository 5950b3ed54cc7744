// The regions may move, but not in every entry.
#include "cases.h"

static void add(const int *from, int *to, int n) {
#pragma omp target map(to : from[0 : n]) map(to[0 : n])
  EACH to[i] += from[i];
}

// OFFLOAD: HostOrDevice, on the device already
static long stale_input(int *a, int *b, int n) {
#pragma omp target data map(to : a[0 : n])
  {
    a[0] = -1;
#pragma omp target map(to : a[0 : n]) map(b[0 : n])
    EACH b[i] += a[i];
  }
  return 0;
}

// OFFLOAD: HostOrDevice, on the device already
static long output_kept_on_device(int *a, int *b, int n) {
#pragma omp target enter data map(to : b[0 : n])
#pragma omp target map(b[8 : 8])
  b[9] = 0;
  long before = b[9];
#pragma omp target exit data map(from : b[0 : n])
  return before;
}

// OFFLOAD: HostOrDevice, on the device already
static long part_of_implicit_map(int *a, int *b, int n) {
  int local[16] = {0};
#pragma omp target data map(to : local[8 : 4])
  {
    local[9] = 1;
#pragma omp target map(b[0 : n])
    b[0] = local[9];
  }
  return 0;
}

// OFFLOAD: HostOrDevice, on the device already
static long associated(int *a, int *b, int n) {
  int device = omp_get_default_device();
  size_t bytes = n * sizeof *a;
  void *memory = omp_target_alloc(bytes, device);
  omp_target_memcpy(memory, b, bytes, 0, 0, device, omp_get_initial_device());
  omp_target_associate_ptr(a, memory, bytes, 0, device);
#pragma omp target map(to : a[0 : n]) map(b[0 : n])
  EACH b[i] += a[i];
  omp_target_disassociate_ptr(a, device);
  omp_target_free(memory, device);
  return 0;
}

// OFFLOAD: HostOrDevice, on the device already
static long other_default_device(int *a, int *b, int n) {
  omp_set_default_device(2);
#pragma omp target data map(to : a[0 : n])
  {
    a[0] = -1;
#pragma omp target map(to : a[0 : n]) map(b[0 : n])
    EACH b[i] += a[i];
  }
  omp_set_default_device(0);
  return 0;
}

// OFFLOAD: HostOrDevice, maps overlap
static long aliased_maps(int *a, int *b, int n) {
  int *same = a;
#pragma omp target map(to : a[0 : n]) map(from : same[0 : n]) map(b[0 : n])
  EACH b[i] = same[i] = a[i] + 1;
  return 0;
}

// The tasks must keep their order, wherever each runs.
// OFFLOAD: HostOrDevice
static long chain(int *a, int *b, int n) {
  for (int step = 0; step < 4; step++) {
#pragma omp target nowait depend(inout : a[0]) map(a[0 : n])
    EACH a[i] = 3 * a[i] + step;
#pragma omp task depend(inout : a[0])
    a[1] ^= 5;
#pragma omp target nowait depend(in : a[0]) depend(inout : b[0])               \
    map(to : a[0 : n]) map(b[0 : n])
    EACH b[i] = 2 * b[i] + a[i];
  }
#pragma omp taskwait
  return 0;
}

// OFFLOAD: HostOrDevice, on the device already
static long mapped_by_earlier_task(int *a, int *b, int n) {
#pragma omp target enter data nowait depend(out : a[0]) map(to : a[0 : n])
#pragma omp target nowait depend(inout : a[0]) map(a[0 : n])
  EACH a[i] = 0;
#pragma omp target exit data nowait depend(inout : a[0]) map(delete : a[0 : n])
#pragma omp taskwait
  return 0;
}

// The input is present whenever another thread's entry is on the device.
static long common_input(int *a, int *b, int n) {
#pragma omp parallel for num_threads(3)
  for (int part = 0; part < n; part += 4) {
#pragma omp target map(to : a[0 : n]) map(b[part : 4])
    EACH b[part + i % 4] += a[i];
  }
  return 0;
}

static long mapped_for_a_while(int *a, int *b, int n) {
  add(a, b, n);
#pragma omp target data map(to : a[0 : n])
  {
    a[0] = -1;
    add(a, b, n);
  }
  add(a, b, n);
  return 0;
}

MAIN(CASE(chain), CASE(common_input), CASE(mapped_for_a_while),
     CASE(stale_input), CASE(output_kept_on_device), CASE(part_of_implicit_map),
     CASE(associated), CASE(other_default_device), CASE(aliased_maps),
     CASE(mapped_by_earlier_task))
