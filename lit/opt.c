// The pass runs by name, on IR before or after optimisation, and only once.
// RUN: %stock -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.ll
// RUN: %opt -passes=adapt-omp -pass-remarks=adapt -S %t.ll -o %t.once.ll 2>&1 \
// RUN:   | FileCheck %s
// RUN: %stock %t.once.ll -o %t && %compare
// RUN: %opt -passes='adapt-omp,adapt-omp,default<O2>' -pass-remarks=adapt -S \
// RUN:   %t.ll -o %t.twice.ll 2>&1 | FileCheck %s
// RUN: %stock %t.twice.ll -o %t && %compare
// RUN: %stock -S -emit-llvm %s -o - | %opt -passes=adapt-omp -S -o %t.late.ll
// RUN: %stock %t.late.ll -o %t && %compare
#include <stdio.h>

// CHECK: remark: {{.*}}resizable region
// CHECK: remark: {{.*}}foldable region
// CHECK-NOT: remark
int main(void) {
  int sum = 0, state = 1, seen[40];
#pragma omp parallel for reduction(+ : sum) num_threads(2)
  for (int i = 0; i < 40; i++)
    sum += i;
#pragma omp parallel for firstprivate(state)
  for (int i = 0; i < 40; i++)
    seen[i] = state++;
  printf("%d %d\n", sum, seen[39]);
}
