// Each region would give another result on the host. For device_pointer,
// atomic_read and output, that takes a device with memory and threads of its
// own.
#include "cases.h"

#pragma omp declare target
static int counter = 5;
#pragma omp end declare target
static int linked = 5;
#pragma omp declare target link(linked)

struct span {
  int *data;
  int length;
};
#pragma omp declare mapper(input : struct span s)                              \
    map(to : s, s.data[0 : s.length])

static int on_device(void) { return 2; }
#pragma omp declare variant(on_device) match(device = {kind(nohost)})
static int anywhere(void) { return 1; }

// OFFLOAD: UnreturnedWrite
static long write_to_input(int *a, int *b, int n) {
#pragma omp target teams distribute parallel for map(to : a[0 : n])            \
    map(from : b[0 : n])
  EACH b[i] = ++a[i];
  return 0;
}

// OFFLOAD: UnreturnedWrite
static long write_to_scratch(int *a, int *b, int n) {
#pragma omp target map(alloc : a[0 : n]) map(from : b[0 : n])
  {
    EACH a[i] = 7 * i;
    EACH b[i] = a[n - 1 - i];
  }
  return 0;
}

// OFFLOAD: UnreturnedWrite
static long fill_input(int *a, int *b, int n) {
#pragma omp target map(always, to : a[0 : n])
  __builtin_memset(a, 0, n * sizeof *a);
  return 0;
}

// OFFLOAD: UnreturnedWrite
static long write_to_either(int *a, int *b, int n) {
#pragma omp target map(to : a[0 : n]) map(b[0 : n])
  EACH(i % 3 ? a : b)[i] = 0;
  return 0;
}

// OFFLOAD: UnreturnedWrite
static long write_under_defaultmap(int *a, int *b, int n) {
  int local[4] = {1, 2, 3, 4};
#pragma omp target defaultmap(to : aggregate) map(b[0 : n])
  b[0] = ++local[n % 4];
  return local[0];
}

// OFFLOAD: DeviceVariable
static long declared_variable(int *a, int *b, int n) {
  counter = -1;
#pragma omp target map(b[0 : n])
  b[0] = counter++;
  return counter;
}

// OFFLOAD: stays
static long linked_variable(int *a, int *b, int n) {
#pragma omp target map(to : linked) map(b[0 : n])
  b[0] = ++linked;
  return linked;
}

// OFFLOAD: DevicePointer
static long device_pointer(int *a, int *b, int n) {
  int device = omp_get_default_device();
  int *memory = omp_target_alloc(n * sizeof *a, device);
  omp_target_memcpy(memory, a, n * sizeof *a, 0, 0, device,
                    omp_get_initial_device());
#pragma omp target is_device_ptr(memory) map(from : b[0 : n])
  EACH b[i] = memory[i];
  omp_target_free(memory, device);
  return 0;
}

// OFFLOAD: DevicePointer
static long stored_address(int *a, int *b, int n) {
  int *seen = NULL;
#pragma omp target map(a[0 : n]) map(from : seen)
  seen = a;
  return seen == a;
}

// OFFLOAD: ResidentData
static long unmapped_pointer(int *a, int *b, int n) {
#pragma omp target data map(to : a[0 : n])
  {
    a[0] = -1;
#pragma omp target map(b[0 : n])
    b[0] = a[0];
  }
  return 0;
}

// OFFLOAD: ResidentData
static long present_modifier(int *a, int *b, int n) {
#pragma omp target data map(to : a[0 : n])
  {
    a[0] = -1;
#pragma omp target map(present, to : a[0 : n]) map(b[0 : n])
    b[0] = a[0];
  }
  return 0;
}

// OFFLOAD: stays
static long member_map(int *a, int *b, int n) {
  struct span s = {a, n};
#pragma omp target map(to : s, s.data[0 : n]) map(b[0 : n])
  b[0] = ++s.data[0];
  return 0;
}

// OFFLOAD: StructuredMap
static long mapper(int *a, int *b, int n) {
  struct span s = {a, n};
#pragma omp target map(mapper(input), tofrom : s)
  s.data[0] = 0;
  return 0;
}

// OFFLOAD: DeviceQuery
static long initial_device(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0] = omp_is_initial_device();
  return 0;
}

// OFFLOAD: DeviceQuery
static long device_number(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0] = omp_get_device_num();
  return 0;
}

// OFFLOAD: DeviceQuery
static long team_queries(int *a, int *b, int n) {
#pragma omp target teams distribute num_teams(2) map(b[0 : n])
  EACH b[i] = 10 * omp_get_num_teams() + omp_get_team_num();
  return 0;
}

// OFFLOAD: SeesPartition
static long once_per_team(int *a, int *b, int n) {
#pragma omp target teams num_teams(2) map(b[0 : n])
  {
#pragma omp atomic
    b[0]++;
  }
  return 0;
}

// OFFLOAD: SeesPartition
static long state_per_team(int *a, int *b, int n) {
  int seen = 0;
#pragma omp target teams distribute num_teams(2) firstprivate(seen)            \
    map(b[0 : n])
  EACH b[i] = seen++;
  return 0;
}

// OFFLOAD: SeesPartition
static long float_reduction(int *a, int *b, int n) {
  float sum = 0;
#pragma omp target teams distribute num_teams(2) reduction(+ : sum)            \
    map(to : a[0 : n])
  EACH sum += i ? (float)(a[i] > 0) : 0x1p24F;
  return (long)sum;
}

// OFFLOAD: DeviceClause
static long named_device(int *a, int *b, int n) {
#pragma omp target enter data device(1) map(to : a[0 : n])
  a[0] = -1;
#pragma omp target device(1) map(to : a[0 : n]) map(b[0 : n])
  b[0] = a[0];
#pragma omp target exit data device(1) map(delete : a[0 : n])
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long variant(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0] = anywhere();
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long device_macro(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
#ifdef DEVICE
  b[0] *= 3;
#else
  b[0] *= 5;
#endif
  return 0;
}

// OFFLOAD: MayWaitOnDevice
static long atomic_read(int *a, int *b, int n) {
#pragma omp target map(a[0 : n], b[0 : n])
  {
#pragma omp atomic read
    b[0] = a[0];
  }
  return 0;
}

// OFFLOAD: DeviceCall
static long output(int *a, int *b, int n) {
#pragma omp target map(a[0 : n])
  printf("%d\n", a[0]);
  return 0;
}

MAIN(CASE(write_to_input), CASE(write_to_scratch), CASE(fill_input),
     CASE(write_to_either), CASE(write_under_defaultmap),
     CASE(declared_variable), CASE(linked_variable), CASE(device_pointer),
     CASE(stored_address), CASE(unmapped_pointer), CASE(present_modifier),
     CASE(member_map), CASE(mapper), CASE(initial_device), CASE(device_number),
     CASE(team_queries), CASE(once_per_team), CASE(state_per_team),
     CASE(float_reduction), CASE(named_device), CASE(variant),
     CASE(device_macro), CASE(atomic_read), CASE(output))
