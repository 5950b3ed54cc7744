// A loop with an indirect access says why it does not look ahead, and the file
// then has stock's code.
// DEFINE: %{names} = -fno-openmp -w -c %s -o %t.o -foptimization-record-file=%t.yaml \
// DEFINE:   -foptimization-record-passes=adapt-pipeline \
// DEFINE:   && grep -B8 'does not look ahead' %t.yaml | FileCheck %s
// RUN: %adapt %{names} %if llvm-22 %{ --check-prefixes=CHECK,LATE %}
// RUN: %stock -w -S %s -o %t.stock.s
// RUN: %adapt -w -mllvm -adapt-omp=off -S %s -o - | diff %t.stock.s -
// RUN: %adapt -w %s -o %t && %compare
// RUN: %adapt -ffreestanding %{names} --check-prefix=FREE
// RUN: %adapt -fsanitize=address %{names} --check-prefix=SANITIZED
// RUN: %adapt --target=powerpc64le-linux-gnu %{names} --check-prefix=CROSS
// FREE: Name: Freestanding
// SANITIZED: Name: Sanitized
// CROSS: Name: NoLoopRuntime
int printf(const char *, ...);

#define EACH for (long i = 0; i < n; i++)
#define KERNEL(name)                                                           \
  long name(long *table, int *index, unsigned short *narrow, long n, long sum)

long small[1000];

// CHECK: Name: StaysInCache
// CHECK: Function: small_table
KERNEL(small_table) {
  EACH sum += small[index[i]];
  return sum;
}

// CHECK: Name: StaysInCache
// CHECK: Function: narrow_index
KERNEL(narrow_index) {
  EACH sum += table[narrow[i]] + table[index[i] & 1023];
  return sum;
}

// CHECK: Name: UncertainIndex
// CHECK: Function: depends_on_the_sum
KERNEL(depends_on_the_sum) {
  EACH if (sum % 3) sum += table[index[i]];
  return sum;
}

// CHECK: Name: IndexOverwritten
// CHECK: Function: divisor_may_change
KERNEL(divisor_may_change) {
  EACH table[n / (table[i] | 1)] = 1;
  return sum;
}

// CHECK: Name: LookAheadDisabled
// CHECK: Function: forbidden
KERNEL(forbidden) {
#pragma clang loop pipeline(disable)
  EACH sum += table[index[i]];
  return sum;
}

// LLVM 19 has unrolled this one by then.
// LATE: Name: LookAheadDisabled
// LATE: Function: to_be_unrolled
KERNEL(to_be_unrolled) {
#if __clang_major__ > 19
#pragma unroll 2
  EACH sum += table[index[i]];
#endif
  return sum;
}

// CHECK: Name: ColdOrSmallCode
// CHECK: Function: cold
__attribute__((cold)) KERNEL(cold) {
  EACH sum += table[index[i]];
  return sum;
}

// CHECK: Name: TooLargeToCopy
// CHECK: Function: large
// CHECK: more than 400
#define TIMES_4(step) step step step step
KERNEL(large) {
  EACH {
    sum += table[index[i]];
    TIMES_4(TIMES_4(TIMES_4(TIMES_4(sum ^= sum >> 7; sum %= n;))))
  }
  return sum;
}

// CHECK: Name: UnknownLength
// CHECK: Function: early_exit
KERNEL(early_exit) {
  for (long i = 0; i < n && index[i] >= 0; i++)
    sum += table[index[i]];
  return sum;
}

// CHECK: Name: FewIterations
// CHECK: Function: few
KERNEL(few) {
  for (long i = 0; i < 200; i++)
    sum += table[index[i]];
  return sum;
}

// CHECK: Name: MayNotFinish
// CHECK: Function: endless_probe
KERNEL(endless_probe) {
  EACH for (long at = index[i];; at = (at + 1) % n) if (table[at]) {
    sum += at;
    break;
  }
  return sum;
}

// CHECK: Name: Synchronises
// CHECK: Function: atomic
KERNEL(atomic) {
  EACH sum += table[index[i]] + __atomic_load_n(&small[0], __ATOMIC_ACQUIRE);
  return sum;
}

// CHECK: Name: RoundingMayDiffer
// CHECK: Function: reassociated
KERNEL(reassociated) {
#pragma clang fp reassociate(on)
  double total = 0;
  EACH total += table[index[i]];
  return total;
}

// The original's first iteration might be computed by the compiler.
// CHECK: Name: RoundingMayDiffer
// CHECK: Function: foldable
KERNEL(foldable) {
  double weight = 0.1;
  EACH {
    weight = weight * 0.7 + 0.3;
    sum += table[index[i]] > weight;
  }
  return sum;
}

// Nothing here is indirect.
// CHECK-NOT: Name:
int main(void) {
  static int index[300];
  static unsigned short narrow[300];
  for (int i = 0; i < 300; i++)
    small[i] = i + 1, narrow[i] = index[i] = i * 7 % 300;
  long (*volatile kernels[])(long *, int *, unsigned short *, long, long) = {
      small_table, narrow_index, depends_on_the_sum, forbidden, cold, large,
      early_exit,  few,          endless_probe,      atomic,    foldable};
  for (unsigned k = 0; k < sizeof kernels / sizeof *kernels; k++)
    printf("%ld\n", kernels[k](small, index, narrow, 300, 1));
}
