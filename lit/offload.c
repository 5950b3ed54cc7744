// A target region's remark gives its class, its bytes and its under-aligned
// arrays, and its launch goes through the runtime.
// DEFINE: %{remarks} = -g -c %s -o %t.o -fno-caret-diagnostics \
// DEFINE:   -Rpass=adapt-offload -Rpass-missed=adapt-offload \
// DEFINE:   -Rpass-analysis=adapt-offload -mllvm -adapt-runtime=library 2>&1 \
// DEFINE:   | FileCheck %s --implicit-check-not=remark:
// DEFINE: %{cpu} = --target=x86_64-pc-linux-gnu \
// DEFINE:   -fopenmp-targets=x86_64-pc-linux-gnu
// DEFINE: %{gpu} = --target=x86_64-pc-linux-gnu -nogpulib -foffload-lto
// RUN: %adapt %{cpu} %{remarks} --check-prefixes=CHECK,FUSED-ALIKE,ONE-LIBM
// RUN: %adapt %{gpu} --offload-arch=sm_80 %{remarks} \
// RUN:   --check-prefixes=CHECK,FUSED-APART,TWO-LIBMS
// RUN: %adapt %{gpu} --offload-arch=gfx90a -ffp-contract=off %{remarks} \
// RUN:   --check-prefixes=CHECK,FUSED-ALIKE,TWO-LIBMS
// RUN: %adapt %{cpu} -ffast-math %{remarks} \
// RUN:   --check-prefixes=CHECK,FUSED-APART,TWO-LIBMS
// RUN: %adapt %{cpu} -mllvm -adapt-runtime=library -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=IR \
// RUN:   --implicit-check-not='call i32 @__tgt_target_kernel'

// clang-format off
double sin(double);

// A descriptor has the site, then the host version and the estimate, or nulls.
// IR-DAG: _simple_l{{[0-9]+}}.target = {{.*}}.site, ptr @{{.*}}.run_host, ptr @{{.*}}.work, ptr @__tgt_target_kernel
// IR-DAG: _lost_write_l{{[0-9]+}}.target = {{.*}}.site, ptr null, ptr null, ptr @__tgt_target_kernel

// IR-LABEL: define {{.*}} @simple(
// IR: call i32 @__adapt.{{[^ ]*}}.launch{{.*}}_simple_l{{[0-9]+}}.target)
void simple(const short *a, long *b, int n) {
  // CHECK: remark: {{.*}}offload.c:[[@LINE+1]]:1: simple target region runs on the host or the device, {{.*}} work is {{[0-9]+}} + n*{{[0-9]+}}; an entry moves 2*n bytes to the device and 8*n back
#pragma omp target teams distribute parallel for map(to : a[0 : n]) map(from : b[0 : n])
  for (int i = 0; i < n; i++)
    b[i] = a[i];
}

void branchy(int *a) {
  // CHECK: remark: {{.*}}offload.c:[[@LINE+1]]:1: complex target region runs on the host or the device, {{.*}} moves 400 bytes to the device and 400 back
#pragma omp target teams distribute parallel for map(a[0 : 100])
  for (int i = 0; i < 100; i++)
    while (a[i] % 3 == 1)
      a[i] /= 2;
}

void lost_write(int *a, int n) {
  // CHECK: remark: {{.*}}offload.c:[[@LINE+1]]:1: simple target region stays on the device: it writes to data that is not copied back ('a'); {{.*}} moves 4*n bytes to the device and 0 back
#pragma omp target teams distribute parallel for map(to : a[0 : n])
  for (int i = 0; i < n; i++)
    a[i] = 0;
}

int loose[256], cold[256];
_Alignas(64) int aligned[256];

void alignment(int *unknown) {
  // CHECK: remark: {{.*}}offload.c:[[@LINE+2]]:1: simple target region runs
  // CHECK: remark: {{.*}}offload.c:[[@LINE+1]]:1: array 'loose' {{.*}} aligned to only 16 bytes
#pragma omp target teams distribute parallel for map(loose, cold, aligned, unknown[0 : 256])
  for (int i = 0; i < 256; i++)
    loose[i] = aligned[i] + unknown[i];
}

void contracted(double *a, int n) {
  // FUSED-ALIKE: remark: {{.*}}offload.c:[[@LINE+2]]:1: {{.*}} with these flags both give the same bits
  // FUSED-APART: remark: {{.*}}offload.c:[[@LINE+1]]:1: {{.*}} may round differently; compile it with -ffp-contract=off
#pragma omp target teams distribute parallel for map(a[0 : n])
  for (int i = 0; i < n; i++)
    a[i] = a[i] * a[i] + 1;
}

void library(double *a, int n) {
  // ONE-LIBM: remark: {{.*}}offload.c:[[@LINE+2]]:1: {{.*}} with these flags both give the same bits
  // TWO-LIBMS: remark: {{.*}}offload.c:[[@LINE+1]]:1: {{.*}} may round differently
#pragma omp target teams distribute parallel for map(a[0 : n])
  for (int i = 0; i < n; i++)
    a[i] = sin(a[i]);
}

// IR-LABEL: define {{.*}} @keep(
// IR: call void @__adapt.{{[^ ]*}}.begin_mapping
// IR-NEXT: call void @__tgt_target_data_begin_mapper
// IR-NEXT: call void @__adapt.{{[^ ]*}}.end_mapping
void keep(int *a, int n) {
#pragma omp target enter data map(to : a[0 : n])
}
