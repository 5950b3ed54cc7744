// Counts the registers that a kernel's values hold, as its pass goes by.
#ifndef ADAPT_LOOP_PRESSURE_H
#define ADAPT_LOOP_PRESSURE_H

#include "cost-model/loop/kernel.h"

struct adapt_pressure {
  const struct adapt_graph *graph;
  int unroll;
  int16_t next[ADAPT_MOST_OPS];   // iteration of each operation
  int16_t oldest[ADAPT_MOST_OPS]; // whose result is still to be read
  int live[ADAPT_FILES], peak[ADAPT_FILES];
  unsigned moves; // of values that outlive a pass
};

void adapt_start_pressure(struct adapt_pressure *pressure,
                          const struct adapt_graph *graph,
                          const struct adapt_kernel *kernel);

// What issuing an operation next would do.
struct adapt_demand {
  int8_t registers; // more in its own file
  bool move;        // its value from the previous pass is still needed
};

struct adapt_demand adapt_demand_of(const struct adapt_pressure *pressure,
                                    unsigned index);

void adapt_press(struct adapt_pressure *pressure, unsigned index);

// Goes through a whole pass.
void adapt_measure_pressure(struct adapt_pressure *pressure,
                            const struct adapt_graph *graph,
                            const struct adapt_kernel *kernel);

#endif
