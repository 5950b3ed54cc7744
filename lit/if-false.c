// A false `if` clause leads to the clone, and not to a serialised team.
// RUN: %adapt -mllvm -adapt-runtime=library -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not='call {{.*}}serialized_parallel'
// RUN: %adapt %s -o %t && %compare
// RUN: env ADAPT_POLICY=parallel ADAPT_REPORT=- %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REPORT
#include <stdio.h>

// CHECK: define {{.*}}.serial(
// REPORT: {{^ +7 +[0-9.]+ +3 +[0-9.]+ +[0-9]+ +}}resizable
int main(void) {
  int sum = 0;
  for (int n = 0; n < 10; n++)
#pragma omp parallel for if (n >= 7) reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += i;
  printf("%d\n", sum);
}
