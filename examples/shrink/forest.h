// The minimum spanning forest of a stream of edges, in memory that is linear in
// the points.
#ifndef SHRINK_FOREST_H
#define SHRINK_FOREST_H

#include "graph.h"

#include <stdio.h>

struct forest {
  int points, count;
  // After forest_settle, these are the forest's edges, in order.
  struct edge *edges;
  struct member *members;
};

struct forest forest_new(int points);
void forest_free(struct forest *forest);
void forest_add(struct forest *forest, struct edge edge);
void forest_settle(struct forest *forest);

// Writes a settled forest as SciPy's linkage matrix.
void forest_write_linkage(const struct forest *forest, FILE *file);

#endif
