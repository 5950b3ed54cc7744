// A large region is compiled once.
// RUN: %adapt -S -emit-llvm -I %S/../test/programs %S/../test/programs/large_body.c -o - -Rpass=adapt-omp 2>%t.remarks | FileCheck %s --implicit-check-not="define {{.*}}outlined{{.*}}serial"
// RUN: FileCheck --check-prefix=REMARK %s < %t.remarks

// CHECK: define {{.*}}@main.omp_outlined.dispatch
// REMARK-COUNT-2: resizable region gets a team of one or more, chosen per entry
