// Prim's algorithm on the default device.
#ifndef SHRINK_PRIM_H
#define SHRINK_PRIM_H

#include "graph.h"

// Returns `*count` edges, to be freed, that include the minimum spanning tree
// of two or more points. There are at most about 31 for each point.
struct edge *candidate_edges(struct points points, size_t *count);

#endif
