#include "tools/calibrate/loops.h"

#include <math.h>

// Room for the neighbours. It also keeps like elements of two arrays from
// sharing their low address bits, which would stall loads behind stores.
enum { LENGTH = ADAPT_MOST_ITERATIONS + 168 };

static alignas(64) double x[LENGTH], y[LENGTH];
static alignas(64) uint32_t keys[LENGTH], hashes[LENGTH];
static thread_local volatile double partial;

void adapt_fill_arrays(void) {
  for (uint32_t i = 0; i < LENGTH; i++) {
    x[i] = y[i] = 1 + (i % 61) / 64.0;
    keys[i] = hashes[i] = i ^ 21;
  }
  // Or the optimiser would drop the loops whose results nothing reads.
  __asm__ volatile("" : : "r"(x), "r"(y), "r"(keys), "r"(hashes) : "memory");
}

#define PRAGMA(text) _Pragma(#text)

#define LOOP(name, statement)                                                  \
  static void name##_serial(long begin, long end) {                            \
    for (long i = begin; i < end; i++)                                         \
      (statement);                                                             \
  }                                                                            \
  static void name##_parallel(long begin, long end) {                          \
    PRAGMA(omp parallel for)                                                   \
    for (long i = begin; i < end; i++)                                         \
      (statement);                                                             \
  }

static inline uint32_t mix(uint32_t key) {
  key = (key ^ key >> 15) * 0x2c1b3c6d;
  return key ^ key >> 12;
}

LOOP(axpy, y[i] += 0.5 * x[i])
LOOP(stencil, y[i] = 0.25 * (x[i] + x[i + 2]) + 0.5 * x[i + 1])
LOOP(polynomial, y[i] = (((x[i] + 5) * x[i] + 4) * x[i] + 3) * x[i] + 2)
LOOP(gather, y[i] = x[keys[i]])
LOOP(hash, hashes[i] = mix(keys[i]))
LOOP(divide, y[i] = 3 / x[i])
LOOP(exp, y[i] = exp(x[i]))

static void dot_serial(long begin, long end) {
  double sum = 0;
  for (long i = begin; i < end; i++)
    sum += x[i] * y[i];
  partial = sum;
}

static void dot_parallel(long begin, long end) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (long i = begin; i < end; i++)
    sum += x[i] * y[i];
  partial = sum;
}

#define INTEGER(n) [ADAPT_OP_INTEGER] = (n)
#define LOAD(n) [ADAPT_OP_LOAD] = (n)
#define STORE(n) [ADAPT_OP_STORE] = (n)
#define ADD(n) [ADAPT_OP_FLOAT_ADD] = (n)
#define MULTIPLY(n) [ADAPT_OP_FLOAT_MULTIPLY] = (n)
#define DIVIDE(n) [ADAPT_OP_FLOAT_DIVIDE] = (n)
#define LIBRARY(n) [ADAPT_OP_LIBRARY_CALL] = (n)
#define VERSIONS(name) #name, name##_serial, name##_parallel
#define BOUNDS(integers) INTEGER(integers), LOAD(2)

// The pass counts a multiply-add as one multiplication, and the loop's own
// counter among the integer operations.
const struct adapt_loop adapt_loops[ADAPT_LOOPS] = {
    {VERSIONS(axpy),
     {{BOUNDS(3)}},
     {{INTEGER(3), LOAD(2), STORE(1), MULTIPLY(1)}}},
    {VERSIONS(stencil),
     {{BOUNDS(3)}},
     {{INTEGER(3), LOAD(3), STORE(1), ADD(1), MULTIPLY(2)}}},
    {VERSIONS(polynomial),
     {{BOUNDS(3)}},
     {{INTEGER(3), LOAD(1), STORE(1), ADD(1), MULTIPLY(3)}}},
    {VERSIONS(gather), {{BOUNDS(2)}}, {{INTEGER(3), LOAD(2), STORE(1)}}},
    {VERSIONS(hash), {{BOUNDS(2)}}, {{INTEGER(8), LOAD(1), STORE(1)}}},
    {VERSIONS(divide),
     {{BOUNDS(2)}},
     {{INTEGER(3), LOAD(1), STORE(1), DIVIDE(1)}}},
    {VERSIONS(exp),
     {{BOUNDS(3)}},
     {{INTEGER(3), LOAD(1), STORE(1), LIBRARY(1)}}},
    {VERSIONS(dot),
     {{INTEGER(3), LOAD(2.5), STORE(0.5), ADD(0.5)}},
     {{INTEGER(3), LOAD(2), MULTIPLY(1)}}},
};

uint64_t adapt_loop_work(const struct adapt_loop *loop, uint64_t iterations,
                         const struct adapt_operation_costs *costs) {
  return adapt_iteration_work(&loop->entry, costs) +
         iterations * adapt_iteration_work(&loop->iteration, costs);
}
