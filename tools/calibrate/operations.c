// Each operation has a loop whose speed it bounds, vectorised where clang would
// do so. The loop's other operations overlap with it.
#include "tools/calibrate/operations.h"

#include "runtime/clock.h"
#include "tools/calibrate/statistics.h"
#include "tools/calibrate/timing.h"

#include <math.h>
#include <stdatomic.h>

enum { ITERATIONS = 512, LENGTH = ITERATIONS + 40 };

// External, or the optimiser would drop the stores that nothing reads.
alignas(64) struct {
  double x[LENGTH], y[LENGTH];
  uint64_t words[LENGTH];
  uint32_t keys[LENGTH], hashes[LENGTH];
  _Atomic uint32_t counts[LENGTH];
} adapt_operands;

#define X (adapt_operands.x + i)
#define Y (adapt_operands.y + i)
#define WORD (adapt_operands.words + i)
#define KEY (adapt_operands.keys + i)
#define HASH (adapt_operands.hashes + i)

#define PROBE(name, statement)                                                 \
  static void name(long begin, long end) {                                     \
    for (long i = begin; i < end; i++)                                         \
      (statement);                                                             \
  }

static inline uint32_t four_integers(uint32_t key) {
  return (key ^ key >> 7) + (key & 0x5555);
}

[[gnu::noinline]] static void callee(long i) {
  __asm__ volatile("" : : "r"(i));
}

PROBE(integer, *HASH = four_integers(four_integers(*KEY)))
PROBE(integer_divide, *HASH = 1000000007 / *KEY)
PROBE(load, *Y = (X[0] + X[8]) + (X[16] + X[32]))
PROBE(store, (*Y = 0.1, *WORD = 0x12345))
PROBE(float_add, *Y = *X + 2 + 3 + 4 + 5)
PROBE(float_multiply, *Y = *X * 3 * 5 * 7 * 9)
PROBE(float_divide, *Y = 3 / *X)
PROBE(atomic, atomic_fetch_add(adapt_operands.counts + i, 1))
PROBE(call, callee(i))
PROBE(library_call, *Y = exp(*X) + log(*X) + sin(*X))
PROBE(system_call, getppid())

static const struct {
  adapt_kernel *run;
  int operations; // in one iteration
} probes[ADAPT_OPERATIONS] = {
    [ADAPT_OP_INTEGER] = {integer, 8},
    [ADAPT_OP_INTEGER_DIVIDE] = {integer_divide, 1},
    [ADAPT_OP_LOAD] = {load, 4},
    [ADAPT_OP_STORE] = {store, 2},
    [ADAPT_OP_FLOAT_ADD] = {float_add, 4},
    [ADAPT_OP_FLOAT_MULTIPLY] = {float_multiply, 4},
    [ADAPT_OP_FLOAT_DIVIDE] = {float_divide, 1},
    [ADAPT_OP_ATOMIC] = {atomic, 1},
    [ADAPT_OP_CALL] = {call, 1},
    [ADAPT_OP_LIBRARY_CALL] = {library_call, 3},
    [ADAPT_OP_SYSTEM_CALL] = {system_call, 1},
};

struct adapt_operation_costs adapt_measure_operations(uint64_t deadline) {
  for (uint32_t i = 0; i < LENGTH; i++) {
    *X = 1.25 + (double)i / LENGTH;
    *KEY = 3 + 7 * i;
  }
  struct adapt_series times[ADAPT_OPERATIONS] = {0};
  do
    for (int op = 0; op < ADAPT_OPERATIONS; op++)
      adapt_extend(&times[op], adapt_time_kernel(probes[op].run, ITERATIONS));
  while (times->count < ADAPT_MOST_ROUNDS && adapt_now() < deadline);

  struct adapt_operation_costs costs;
  for (int op = 0; op < ADAPT_OPERATIONS; op++) {
    double ps = 1000 * adapt_lower_quartile(&times[op]) /
                (ITERATIONS * probes[op].operations);
    costs.cost[op] = fmin(ceil(ps), 1e9) / 1000 * ADAPT_WORK_PER_NS;
  }
  return costs;
}
