// A clone keeps nothing of libomp but its locks.
// RUN: %adapt -mllvm -adapt-runtime=library -S -emit-llvm %s -o %t.ll
// RUN: llvm-extract -S --rfunc='^scale.*\.serial$' %t.ll -o - \
// RUN:   | FileCheck %s --check-prefix=SCALE --implicit-check-not=__kmpc
// RUN: llvm-extract -S --rfunc='^phases.*\.serial$' %t.ll -o - \
// RUN:   | FileCheck %s --check-prefix=PHASES --implicit-check-not=__kmpc
// RUN: llvm-extract -S --rfunc='^locked.*\.serial$' %t.ll -o - \
// RUN:   | FileCheck %s --check-prefix=LOCKED \
// RUN:     --implicit-check-not='__kmpc_{{fork|for_|dispatch|barrier}}'
// RUN: %adapt %s -o %t && %compare
#include <stdio.h>

// SCALE: define {{.*}}.serial(
// SCALE: fmul <{{.*}} x float>
void scale(float *y, const float *x, int n) {
#pragma omp parallel for schedule(dynamic, 4)
  for (int i = 0; i < n; i++)
    y[i] = 3 * x[i];
}

// PHASES: define {{.*}}.serial(
// PHASES: @llvm.vector.reduce.add
int phases(float *y, int n) {
  int sum = 0;
#pragma omp parallel
  {
#pragma omp for schedule(static, 2) ordered
    for (int i = 1; i < n; i++)
#pragma omp ordered
      y[i] += y[i - 1];
#pragma omp single
    y[0] = 5;
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += (int)y[i];
  }
  return sum;
}

// LOCKED: call void @__kmpc_critical.switch(
// LOCKED: call void @__kmpc_end_critical.switch(
// LOCKED: atomicrmw add
void locked(int *counts, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp critical
    counts[0] += i;
#pragma omp atomic
    counts[1] += i;
  }
}

int main(void) {
  float x[99] = {1, 2, 3}, y[99];
  int counts[2] = {0};
  scale(y, x, 99);
  locked(counts, 99);
  printf("%d %d %d\n", phases(y, 99), counts[0], counts[1]);
}
