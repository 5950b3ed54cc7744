#ifndef ADAPT_TOOLS_CALIBRATE_OPERATIONS_H
#define ADAPT_TOOLS_CALIBRATE_OPERATIONS_H

#include "cost-model/work.h"

// Throughput costs, with data in the first-level cache. Each is a whole number
// of picoseconds, so the machine file holds exactly these.
struct adapt_operation_costs adapt_measure_operations(uint64_t deadline);

#endif
