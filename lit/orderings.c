// The shape of each ordering, on a loop that LLVM has neither unrolled nor
// vectorised. The factor 3 marks the computation.
// RUN: %rolled -mllvm -adapt-pipeline=esl -mllvm -adapt-unroll=1 -DALONE -S -emit-llvm -o - %s \
// RUN:   | FileCheck %s --check-prefix=ESL --implicit-check-not="{{ (load|store|mul) i32}}"
// RUN: %rolled -mllvm -adapt-pipeline=sel -mllvm -adapt-unroll=1 -DALONE -S -emit-llvm -o - %s \
// RUN:   | FileCheck %s --check-prefix=SEL --implicit-check-not="{{ (load|store|mul) i32}}"
// RUN: %rolled -mllvm -adapt-pipeline=unroll -mllvm -adapt-unroll=4 -DALONE -S -emit-llvm -o - %s \
// RUN:   | FileCheck %s --check-prefix=UNROLL
// RUN: %rolled -mllvm -adapt-pipeline=modulo -mllvm -adapt-unroll=4 -DALONE -S -emit-llvm -o - %s \
// RUN:   -mllvm -adapt-machine=%S/Inputs/superpipelined.json | FileCheck %s --check-prefix=MODULO
// RUN: %rolled -mllvm -adapt-pipeline=esl -mllvm -adapt-unroll=1 %s -o %t && %compare
// RUN: %rolled -mllvm -adapt-pipeline=sel -mllvm -adapt-unroll=1 %s -o %t && %compare
// RUN: %rolled -mllvm -adapt-pipeline=unroll -mllvm -adapt-unroll=4 %s -o %t && %compare
// RUN: %rolled -mllvm -adapt-pipeline=modulo -mllvm -adapt-unroll=4 %s -o %t \
// RUN:   -mllvm -adapt-machine=%S/Inputs/superpipelined.json && %compare

__attribute__((noinline)) void triple(unsigned *restrict out, const unsigned *in, long n) {
  for (long i = 0; i < n; i++)
    out[i] = in[i] * 3;
}

// ESL:       for.body:
// ESL:         load i32
// ESL:         mul i32
// ESL:         store i32
// ESL:       adapt.prologue:
// ESL:         [[L1:%.+]] = load i32
// ESL:       adapt.kernel:
// ESL:         [[LI:%.+]] = phi i32 [ [[L1]], %adapt.prologue ], [ [[LN:%.+]], %adapt.kernel ]
// ESL:         [[EI:%.+]] = mul i32 [[LI]], 3
// ESL:         store i32 [[EI]]
// ESL:         [[LN]] = load i32
// ESL:       adapt.epilogue:
// ESL:         [[EN:%.+]] = mul i32 [[LN]], 3
// ESL:         store i32 [[EN]]

// SEL:       for.body:
// SEL:         load i32
// SEL:         mul i32
// SEL:         store i32
// SEL:       adapt.prologue:
// SEL:         [[L1:%.+]] = load i32
// SEL:         [[E1:%.+]] = mul i32 [[L1]], 3
// SEL:         [[L2:%.+]] = load i32
// SEL:       adapt.kernel:
// SEL:         [[EP:%.+]] = phi i32 [ [[E1]], %adapt.prologue ], [ [[EI:%.+]], %adapt.kernel ]
// SEL:         [[LI:%.+]] = phi i32 [ [[L2]], %adapt.prologue ], [ [[LN:%.+]], %adapt.kernel ]
// SEL:         store i32 [[EP]]
// SEL:         [[EI]] = mul i32 [[LI]], 3
// SEL:         [[LN]] = load i32
// SEL:       adapt.epilogue:
// SEL:         store i32 [[EI]]
// SEL:         [[EN:%.+]] = mul i32 [[LN]], 3
// SEL:         store i32 [[EN]]

// Each pointer and the counter move once for four iterations.
// UNROLL:      adapt.prologue:
// UNROLL-NOT:    load
// UNROLL:      adapt.kernel:
// UNROLL-NEXT:   [[COUNT:%.+]] = phi i64
// UNROLL-NEXT:   [[IN:%.+]] = phi ptr
// UNROLL-NEXT:   [[OUT:%.+]] = phi ptr
// UNROLL-NOT:    phi
// UNROLL-DAG:    add i64 [[COUNT]], -1
// UNROLL-DAG:    getelementptr i8, ptr [[OUT]], i64 8
// UNROLL-DAG:    getelementptr i8, ptr [[OUT]], i64 20
// UNROLL-DAG:    getelementptr i8, ptr [[IN]], i64 8
// UNROLL-DAG:    getelementptr i8, ptr [[IN]], i64 20
// UNROLL:      adapt.epilogue:
// UNROLL-NOT:    store
// UNROLL:      adapt.remainder:

// Several iterations are in flight, and the order is pinned.
// MODULO:         adapt.prologue:
// MODULO-COUNT-2:   load volatile i32
// MODULO:         adapt.kernel:
// MODULO:           call void {{.*}}@llvm.{{fake.use|codeview.annotation}}
// MODULO-COUNT-4:   store volatile i32
// MODULO-NOT:       store
// MODULO:         adapt.epilogue:
// MODULO-COUNT-2:   store volatile i32

#ifndef ALONE
#include <stdio.h>

int main(void) {
  unsigned in[40], out[41];
  for (int n = 0; n <= 40; n++) {
    for (int i = 0; i < 40; i++)
      in[i] = out[i + 1] = i * i + n;
    triple(out, in, n);
    for (int i = 0; i < 40; i++)
      printf("%u\n", i || n ? out[i] : 0);
  }
}
#endif
