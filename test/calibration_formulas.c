// Prints the work of each of the calibration's loops as the pass's remarks do.
// The arguments are the nanoseconds of each operation.
#include "tools/calibrate/loops.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 1 + ADAPT_OPERATIONS)
    return 2;
  struct adapt_operation_costs costs;
  for (int op = 0; op < ADAPT_OPERATIONS; op++)
    costs.cost[op] = strtod(argv[1 + op], nullptr) * ADAPT_WORK_PER_NS;
  for (int i = 0; i < ADAPT_LOOPS; i++) {
    const struct adapt_loop *loop = &adapt_loops[i];
    uint64_t entry = adapt_loop_work(loop, 0, &costs);
    printf("%s %" PRIu64 " + n*%" PRIu64 "\n", loop->name, entry,
           adapt_loop_work(loop, 1, &costs) - entry);
  }
}
