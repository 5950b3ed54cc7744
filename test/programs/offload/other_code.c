// The two sides have nearly the same operations. The device's has DEVICE
// defined and an unsigned char.
#include "cases.h"

#include <math.h>

#ifdef DEVICE
#define EITHER(host, device) device
#else
#define EITHER(host, device) host
#endif

// OFFLOAD: DeviceCodeDiffers
static long swapped_operands(int *a, int *b, int n) {
#pragma omp target map(a[0 : n], b[0 : n])
  b[3] = EITHER(b[3] - a[3], a[3] - b[3]);
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_function(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[3] = (int)EITHER(ceil, floor)(b[3] / 100.0);
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_array(int *a, int *b, int n) {
#pragma omp target map(a[0 : n], b[0 : n])
  b[3] = a[0] + b[0] + EITHER(a, b)[9];
  return 0;
}

// OFFLOAD: stays
static long other_construct(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  {
#pragma omp metadirective when(                                                \
        device = {kind(nohost)} : parallel num_threads(2)) default()
    {
#pragma omp atomic
      b[0]++;
    }
  }
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_sign(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0] = b[0] + (char)b[60];
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_table(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  {
    const int table[2][2] = {{EITHER(5, 3), 1}, {4, 2}};
    b[0] = table[n % 2][n % 2];
  }
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_precision(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  {
    EITHER(double, float) x = (short)b[60];
    b[0] = (int)(x * x * x * x);
  }
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_width(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0] = (EITHER(uint16_t, uint8_t))(b[60] * 100);
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long negated(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  if (EITHER(b[1] > 3, !(b[1] > 3)))
    b[0] = 9;
  return 0;
}

static int twice(int x) { return 2 * x; }
static int next(int x) { return x + 1; }

// OFFLOAD: DeviceCodeDiffers
static long swapped_calls(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0] = EITHER(twice(next(b[1])), next(twice(b[1])));
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long swapped_statements(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  EITHER((b[0] += 1, b[0] *= 2), (b[0] *= 2, b[0] += 1));
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_bound(int *a, int *b, int n) {
#pragma omp target teams distribute parallel for map(b[0 : n])
  for (int i = 0; i < n - EITHER(1, 2); i++)
    b[i]++;
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_jump(int *a, int *b, int n) {
#pragma omp target teams distribute parallel for map(b[0 : n])
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 4; k++) {
      if (k == 1)
        EITHER(break, continue);
      b[i] += k;
    }
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_variable(int *a, int *b, int n) {
#pragma omp target teams distribute parallel for map(b[0 : n])
  for (int i = 0; i < n; i++) {
    int x = 0, y = 0;
    EITHER(x, y) += i;
    b[i] = x - y;
  }
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_capture(int *a, int *b, int n) {
#pragma omp target map(a[0 : n], b[0 : n])
  {
    a[0] = b[0];
#pragma omp parallel for
    for (int i = 0; i < n; i++)
      EITHER(a, b)[i] += i;
  }
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long constant_bound(int *a, int *b, int n) {
#pragma omp target teams distribute parallel for map(b[0 : n])
  for (int i = 0; i < EITHER(5, 6); i++)
    b[i]++;
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_builtin(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0] = EITHER(__builtin_clz, __builtin_popcount)(b[9]);
  return 0;
}

struct row {
  int cells[EITHER(2, 3)];
};

// OFFLOAD: DeviceCodeDiffers
static long other_layout(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  {
    struct row *rows = (struct row *)b;
    rows[3].cells[0] = 0;
  }
  return 0;
}

static void halve(int x, int *high, int *low) { *high = x >> 4, *low = x & 15; }

// OFFLOAD: DeviceCodeDiffers
static long other_output(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  {
    int high, low;
    halve(b[9], &high, &low);
    b[0] = EITHER(high, low);
  }
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_case(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  switch (b[0]) {
  case EITHER(2, 3):
    b[1] = 0;
  }
  return 0;
}

typedef int pair __attribute__((ext_vector_type(2)));

// OFFLOAD: DeviceCodeDiffers
static long other_lanes(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  {
    pair both = {b[1], b[2]};
    both = both.EITHER(xx, yy);
    b[0] = both.x;
  }
  return 0;
}

// OFFLOAD: DeviceCodeDiffers
static long other_high_bits(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0] = b[1] * ((__int128)EITHER(2, 3) << 70) >> 70;
  return 0;
}

#pragma omp begin declare variant match(device = {kind(nohost)})
static long labs(long x) { return x + 1; }
#pragma omp end declare variant

// OFFLOAD: DeviceCodeDiffers
static long own_math_function(int *a, int *b, int n) {
#pragma omp target map(b[0 : n])
  b[0] = (int)labs(b[1]);
  return 0;
}

MAIN(CASE(constant_bound), CASE(other_builtin), CASE(other_layout), CASE(other_output),
     CASE(other_case), CASE(other_lanes), CASE(other_high_bits), CASE(own_math_function),
     CASE(other_bound), CASE(other_jump), CASE(other_variable), CASE(other_capture),
     CASE(other_precision), CASE(other_width), CASE(negated), CASE(swapped_calls), CASE(swapped_statements), CASE(other_table), CASE(swapped_operands), CASE(other_function),
     CASE(other_array), CASE(other_construct), CASE(other_sign))
