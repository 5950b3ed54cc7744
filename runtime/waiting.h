// How libomp's workers wait.
#ifndef ADAPT_WAITING_H
#define ADAPT_WAITING_H

#include <stdbool.h>
#include <stdint.h>

// Brackets a fixed region whose threads outnumber the usable cores. The first
// returns what the second needs.
bool adapt_begin_crowding(uint32_t cores);
void adapt_end_crowding(bool slept);

#endif
