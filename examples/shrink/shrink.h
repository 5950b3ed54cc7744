// The minimum spanning tree of points, by SHRINK: split them into subsets, find
// the tree of each pair of subsets, and merge those trees.
#ifndef SHRINK_SHRINK_H
#define SHRINK_SHRINK_H

#include "forest.h"

// Returns a settled forest, which is the same for any number of subsets. With 0
// subsets, the number follows from the points and the workers.
struct forest shrink(struct points points, int subsets);

#endif
