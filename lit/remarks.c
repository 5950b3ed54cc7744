// Each region gets a remark, at its line, with a stable name.
// RUN: %adapt -Rpass=adapt -Rpass-missed=adapt -fno-caret-diagnostics %s -o %t \
// RUN:   -foptimization-record-file=%t.yaml -foptimization-record-passes=adapt \
// RUN:   2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: FileCheck %s --check-prefix=NAME < %t.yaml
// RUN: %compare
#include <omp.h>
#include <stdio.h>
#include <unistd.h>

int out[8];
_Thread_local int local;
_Atomic int ready = 1;
omp_lock_t lock;
int twice(int x) { return 2 * x; }
int (*pointer)(int) = twice;

void descend(int depth) {
#pragma omp for
  for (int i = 0; i < 8; i++)
    out[i] += depth;
  if (depth)
    descend(depth - 1);
}

// NAME-DAG: Name: Resizable{{$}}
void resizable_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: resizable region has a serial clone
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    out[i] += i;
}

// NAME-DAG: Name: ThreadLocal{{$}}
void thread_local_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: fixed region {{.*}}'local'{{.*}}; use a private
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    out[i] += local++;
}

// NAME-DAG: Name: MayWait{{$}}
void may_wait_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: fixed region {{.*}}may wait
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    while (!ready)
      continue;
}

// NAME-DAG: Name: LockHeld{{$}}
void lock_held_region(void) {
  omp_init_lock(&lock);
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: fixed region {{.*}}hold a lock
#pragma omp parallel num_threads(1)
  omp_set_lock(&lock);
}

// NAME-DAG: Name: StrictFloatingPoint{{$}}
void strict_region(void) {
#pragma STDC FENV_ACCESS ON
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: fixed region {{.*}}strict floating point
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    out[i] += i / 3.0;
}

// NAME-DAG: Name: CannotFold{{$}}
void cannot_fold_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: fixed region {{.*}}has tasks
#pragma omp parallel
#pragma omp single
#pragma omp task
  out[0] = omp_get_num_threads();
}

// NAME-DAG: Name: RuntimeCall{{$}}
void runtime_call_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: fixed region {{.*}}'omp_get_place_num'
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    out[i] = omp_get_place_num() < 99;
}

// NAME-DAG: Name: Assembly{{$}}
void assembly_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: fixed region {{.*}}assembly
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    __asm__ volatile("nop");
}

// NAME-DAG: Name: UnknownCallee{{$}}
void unknown_callee_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+2]]:{{.*}} remark: {{.*}}depends on its callees
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}fixed unless {{.*}}'getppid'{{.*}}remarks.c:[[@LINE+3]]
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    out[i] += getppid() < 0;
}

// NAME-DAG: Name: IndirectCall{{$}}
void indirect_call_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}calls through a pointer
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    out[i] = pointer(out[i]);
}

// NAME-DAG: Name: TeamQuery{{$}}
void team_query_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}'omp_get_thread_num'
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    out[i] += omp_get_thread_num();
}

// NAME-DAG: Name: OrderedReduction{{$}}
void ordered_reduction_region(void) {
  double sum = 0;
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}reduction whose result depends
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 8; i++)
    sum += out[i];
  out[0] = sum;
}

// NAME-DAG: Name: ReplicatedEffect{{$}}
void replicated_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}every thread repeats
#pragma omp parallel
#pragma omp atomic
  out[1]++;
}

// NAME-DAG: Name: CarriedState{{$}}
void carried_region(void) {
  int state = 0;
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}keeps private state
#pragma omp parallel for firstprivate(state)
  for (int i = 0; i < 8; i++)
    out[i] += state++;
}

// NAME-DAG: Name: RelaxedFloatingPoint{{$}}
void relaxed_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}might round differently
#pragma omp parallel for
  for (int i = 0; i < 8; i++) {
#pragma clang fp reassociate(on)
    out[i] = out[i] * 0.5f + i + 0.25f;
  }
}

// NAME-DAG: Name: NestedTeam{{$}}
void nested_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}contains a parallel region
#pragma omp parallel for
  for (int i = 0; i < 8; i++) {
    // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}its team
#pragma omp parallel
    out[i] += omp_get_level();
  }
}

// NAME-DAG: Name: TooComplex{{$}}
void too_complex_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}cannot follow
#pragma omp parallel
  descend(2);
}

// NAME-DAG: Name: EntangledClause{{$}}
void entangled_region(void) {
  // CHECK-DAG: remarks.c:[[@LINE+1]]:{{.*}} remark: {{.*}}num_threads or proc_bind
#pragma omp parallel for num_threads(2) if (pointer(1))
  for (int i = 0; i < 8; i++)
    out[i]++;
}

int main(void) {
  resizable_region();
  thread_local_region();
  may_wait_region();
  lock_held_region();
  strict_region();
  cannot_fold_region();
  runtime_call_region();
  assembly_region();
  unknown_callee_region();
  indirect_call_region();
  team_query_region();
  ordered_reduction_region();
  replicated_region();
  carried_region();
  relaxed_region();
  nested_region();
  too_complex_region();
  entangled_region();
  for (int i = 0; i < 8; i++)
    printf("%d\n", out[i]);
}
