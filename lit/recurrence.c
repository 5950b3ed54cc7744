// On an out-of-order core, a recurrence goes through registers and nothing else
// changes.
// RUN: %rolled -DALONE -S -emit-llvm -o - %s | FileCheck %s
// RUN: %rolled %s -o %t && %compare

// CHECK-LABEL: @lag(
// CHECK:       adapt.setup:
// CHECK:         br i1 %{{.+}}, label %adapt.prologue, label %adapt.original
// CHECK:       adapt.prologue:
// CHECK-COUNT-3: load double
// CHECK:       adapt.kernel:
// CHECK-COUNT-3: phi double
// CHECK-COUNT-2: load double
// CHECK-NOT:     {{load|fake.use}}
// CHECK:         store double
__attribute__((noinline)) void lag(double *a, const double *b, const double *c, long n) {
  for (long i = 3; i < n; i++)
    a[i] = a[i - 3] * b[i] + c[i];
}

// CHECK-LABEL: @column(
// CHECK-NOT:   adapt.
// CHECK:       {{^}}}
void column(double (*a)[64], long n) {
  for (long i = 3; i < n; i++)
    a[i][0] = a[i - 3][0] * 3 + 1;
}

// CHECK-LABEL: @stream(
// CHECK-NOT:   adapt.
// CHECK:       {{^}}}
__attribute__((noinline)) void stream(double *a, const double *b, long n) {
  for (long i = 0; i < n; i++)
    a[i] += b[i];
}

#ifndef ALONE
#include <stdio.h>

int main(void) {
  double data[300];
  for (int shift = -8; shift <= 100; shift++) {
    for (int i = 0; i < 300; i++)
      data[i] = 1.0 / (i + 2);
    lag(data + 10, data + 10 + shift, data + 200, 60);
    stream(data, data + 100, 60);
    for (int i = 0; i < 80; i++)
      printf("%a\n", data[i]);
  }
}
#endif
