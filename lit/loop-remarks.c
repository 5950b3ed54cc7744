// RUN: %adapt --target=aarch64-linux-gnu -mcpu=cortex-a55 -fno-openmp -c %s -o %t.o \
// RUN:   -Rpass=adapt -Rpass-missed=adapt -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void independent(float *restrict out, const float *in, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop {{pipelined|rescheduled}}: method {{[a-z]+}}, unroll factor {{[0-9]+}}, stages {{[0-9]}}; dependences: independent; interval {{[0-9.]+}} cycles against bounds of {{[0-9.]+}} (resources) and 0.0 (recurrences); modelled gain {{[0-9.]+}}x; runs from {{[0-9]+}} iterations
  for (long i = 0; i < n; i++)
    out[i] = in[i] * 3 + 1;
}

void recurrence(float *restrict a, const float *b, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}dependences: recurrence, loads forwarded: 4;
  for (long i = 3; i < n; i++)
    a[i] = a[i - 3] * b[i];
}

void unknown(float *out, const float *in, long n) {
  float sum = 0;
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}dependences: unknown, overlap checks: 1;
  for (long i = 0; i < n; i++)
    out[i] = sum += in[i];
}

void rolled(float *restrict out, const float *in, long n) {
  // CHECK: :[[@LINE+2]]:3: remark: loop pipelined: {{.*}}unroll factor 1,
#pragma clang loop unroll(disable) vectorize(disable) interleave(disable)
  for (long i = 0; i < n; i++)
    out[i] = in[i] * 3 + 1;
}

void forbidden(float *restrict out, const float *in, long n) {
  // CHECK: :[[@LINE+2]]:3: remark: loop left as it is: a pragma disables pipelining
#pragma clang loop pipeline(disable)
  for (long i = 0; i < n; i++)
    out[i] = in[i] * 3 + 1;
}

__attribute__((minsize)) void small(float *restrict out, const float *in, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left as it is: its function is optimised for size
  for (long i = 0; i < n; i++)
    out[i] = in[i] * 3 + 1;
}

void ordered(volatile float *out, const float *in, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left as it is: it has a volatile or atomic access
  for (long i = 0; i < n; i++)
    out[i] = in[i];
}

float relaxed(const float *in, long n) {
#pragma clang fp reassociate(on)
  float sum = 0;
  // CHECK: :[[@LINE+1]]:3: remark: loop left as it is: its arithmetic might round differently
  for (long i = 0; i < n; i++)
    sum += in[i];
  return sum;
}

long uncounted(const long *next, long at) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left as it is: its trip count is not known on entry
  while (next[at])
    at = next[at];
  return at;
}

#define TEN(x) x x x x x x x x x x
unsigned large(const unsigned *in, long n) {
  unsigned hash = 0;
  // CHECK: :[[@LINE+1]]:3: remark: loop left as it is: it has more than 400 instructions
  for (long i = 0; i < n; i++) {
    TEN(TEN(hash = (hash ^ hash >> 3) * hash + in[i] + 1;))
  }
  return hash;
}
