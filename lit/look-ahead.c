// The shape of a loop that looks ahead.
// RUN: %adapt -fno-openmp -mllvm -adapt-runtime=library -fno-discard-value-names \
// RUN:   -fno-unroll-loops -S -emit-llvm %s -o - | FileCheck %s
// RUN: %adapt %s -o %t && %compare
// RUN: env ADAPT_POLICY=random %t | diff %t.out -
//
// By name it runs once, however often it is named.
// RUN: %stock -fno-unroll-loops -S -emit-llvm %s -o %t.ll
// RUN: %opt -passes='adapt-pipeline,adapt-pipeline,default<O2>' -pass-remarks=adapt \
// RUN:   %t.ll -o %t.bc 2>&1 | FileCheck %s --check-prefix=ONCE
// RUN: %stock %t.bc -o %t && %compare
// ONCE:     can look ahead, prefetching 2 indirect accesses in 2 stages
// ONCE-NOT: look ahead
//
// These get stock's code, and nothing of the runtime.
// DEFINE: %{flags} =
// DEFINE: %{same} = %stock %{flags} -S %s -o %t.stock.s \
// DEFINE:   && %adapt %{flags} -mllvm -adapt-omp=off -S %s -o - | diff %t.stock.s -
// REDEFINE: %{flags} = -O1
// RUN: %{same}
// REDEFINE: %{flags} = -Os
// RUN: %{same}
// REDEFINE: %{flags} = -ffreestanding
// RUN: %{same}
// REDEFINE: %{flags} = -fsanitize=thread
// RUN: %{same}
// REDEFINE: %{flags} = --target=powerpc64le-linux-gnu
// RUN: %{same}
// RUN: %adapt -mllvm -adapt-pipeline=off -S %s -o - | not grep prefetch
int printf(const char *, ...);

// CHECK-LABEL: @gather(
// CHECK:      [[SHORT:%.*]] = load i64, {{.*}}@__adapt.{{[^ ]*}}.short_entries
// CHECK-NEXT: [[LONG:%.*]] = icmp {{ugt i64 %n, |ult i64 }}[[SHORT]]
// CHECK-NEXT: br i1 [[LONG]], label %ask, label %for.body,
//
// CHECK:      ask:
// CHECK:      call {{.*}}@__adapt.{{[^ ]*}}.next_chunk(ptr {{.*}}, i64 %n,
//
// The first level runs two distances ahead and the second one.
// CHECK:      for.body.ahead:
// CHECK:      load i32
// CHECK-NOT:  load
// CHECK:      call void @llvm.prefetch.p0(ptr {{.*}}, i32 0,
// CHECK:      load i32
// CHECK:      load i32
// CHECK-NOT:  load
// CHECK:      call void @llvm.prefetch.p0(ptr {{.*}}, i32 1,
// CHECK:      store i64
//
// CHECK:      for.body.plain:
// CHECK-NOT:  prefetch
// CHECK:      for.body:
// CHECK-NEXT: phi i64 {{.*}}[ 0, %for.body.preheader ]
// CHECK-NOT:  prefetch
// CHECK-LABEL: @main(
__attribute__((noinline)) void gather(long *table, const int *map,
                                      const int *index, long n) {
  for (long i = 0; i < n; i++)
    table[map[index[i]]] += i;
}

enum { N = 5000 };
long table[N];
int map[N], order[N];

int main(void) {
  for (int i = 0; i < N; i++)
    map[i] = N - 1 - i, order[i] = i * 7 % N;
  for (int n = 0; n <= N; n += 250) {
    gather(table, map, order, n);
    printf("%ld\n", table[n / 2]);
  }
}
