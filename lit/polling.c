// RUN: %adapt -S -emit-llvm -mllvm -adapt-runtime=library %s -o - | FileCheck %s

// CHECK-LABEL: define {{.*}} @wait_for(
// CHECK: @__adapt.{{[^ ]*}}.poll
long wait_for(_Atomic int *flags, int mask) {
  long turns = 0;
  while (!(*flags & mask))
    turns++;
  return turns;
}

// CHECK-LABEL: define {{.*}} @search(
// CHECK-NOT: @__adapt.{{[^ ]*}}.poll
// CHECK: ret i64
unsigned long search(_Atomic int *found, unsigned long x) {
  while (!*found && x != 42)
    x ^= x << 13, x ^= x >> 7;
  return x;
}
