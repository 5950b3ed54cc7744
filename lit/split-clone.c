// A split clone runs the whole team with no call to libomp, and vectorises.
// RUN: %adapt -mllvm -adapt-runtime=library -S -emit-llvm %s -o %t.ll
// RUN: llvm-extract -S --rfunc='^phases.*\.split$' %t.ll -o - \
// RUN:   | FileCheck %s --implicit-check-not='{{@__kmpc|@omp_|@__adapt.*logical}}'
// RUN: FileCheck %s --check-prefix=LARGE --input-file=%t.ll
// RUN: %adapt %s -o %t && %compare
#include <omp.h>
#include <stdio.h>

// CHECK: define {{.*}}.split(
// CHECK-DAG: fmul <{{.*}} x float>
// CHECK-DAG: call void @__adapt{{.*}}combine(
float phases(float *y, int *slots, int n) {
  float sum = 0;
#pragma omp parallel num_threads(6)
  {
#pragma omp for
    for (int i = 0; i < n; i++)
      y[i] *= 3;
    slots[omp_get_thread_num()] = omp_get_num_threads();
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += 1 / (y[n - 1 - i] + i);
  }
  return sum;
}

// Each thread's copy of what outlives a barrier would be on the caller's stack.
// LARGE-NOT: @large{{.*}}.split
void large(int *slots) {
#pragma omp parallel num_threads(6)
  {
    int me = omp_get_thread_num(), table[500];
    for (int i = 0; i < 500; i++)
      table[i] = i * me;
#pragma omp barrier
    slots[me] = table[slots[me]];
  }
}

int main(void) {
  float y[99] = {1, 2, [98] = 3};
  int slots[6];
  float sum = phases(y, slots, 99);
  large(slots);
  printf("%a %d\n", sum, slots[5]);
}
