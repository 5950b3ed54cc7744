// Ways to divide a kernel's operations into stages. They set its leads, and
// leave its steps to be ordered.
#ifndef ADAPT_LOOP_STAGES_H
#define ADAPT_LOOP_STAGES_H

#include "cost-model/loop/kernel.h"
#include "cost-model/loop/modulo.h"

// Cuts a modulo schedule into at most this many stages.
void adapt_cut_stages(const struct adapt_graph *graph,
                      const struct adapt_modulo *schedule, int32_t stages,
                      struct adapt_kernel *kernel);

// Moves the first steps of a pass to the end of the one before. That changes no
// time by itself, but lets the stalls at the old seam be filled. False if it
// makes too many stages.
bool adapt_rotate_stages(const struct adapt_graph *graph,
                         struct adapt_kernel *kernel);

#endif
