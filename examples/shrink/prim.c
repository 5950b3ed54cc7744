// The points are split once more, into blocks, and each of the device's threads
// finds the tree of one pair of blocks. Blocks overlap a little so that all are
// of one size; a point that is in a pair twice only adds an edge to itself.
#include "prim.h"

#include "../hybrid/allocate.h"
#include "../hybrid/threshold.h"

#include <math.h>

// More blocks give more threads work, but return more edges.
enum { LEAST_BLOCK = 64, MOST_BLOCKS = 32 };

// tree[0..done) is the tree so far. Each later edge is the best way from it to
// one of the other points.
static inline void grow_tree(const double *coordinates, int dimensions,
                             int root, struct edge *tree, int edges) {
  int newest = root;
  for (int done = 0; done < edges; done++) {
    int best = done;
    struct edge shortest = tree[done];
    for (int i = done; i < edges; i++) {
      struct edge edge =
          edge_between(coordinates, dimensions, newest, tree[i].to);
      if (edge_before(edge, tree[i]))
        tree[i] = edge;
      if (edge_before(tree[i], shortest)) {
        shortest = tree[i];
        best = i;
      }
    }
    tree[best] = tree[done];
    tree[done] = shortest;
    newest = shortest.to;
  }
}

struct edge *candidate_edges(struct points points, size_t *count) {
  const double *coordinates = points.coordinates;
  int size = points.count, dimensions = points.dimensions;
  int blocks = size / LEAST_BLOCK;
  blocks = blocks < 2 ? 2 : blocks > MOST_BLOCKS ? MOST_BLOCKS : blocks;
  int block = (size + blocks - 1) / blocks, edges = 2 * block - 1;
  int pairs = (int)count_pairs(blocks);
  size_t total = (size_t)pairs * edges;
  struct edge *trees = allocate(total, sizeof *trees);
#pragma omp target teams distribute parallel for IF_LARGE(size)                \
    map(to : coordinates[0 : (size_t)size * dimensions])                       \
    map(from : trees[0 : total])
  for (int n = 0; n < pairs; n++) {
    struct pair pair = nth_pair(n, blocks);
    int low = pair.low * (size - block) / (blocks - 1);
    int high = pair.high * (size - block) / (blocks - 1);
    struct edge *tree = trees + (size_t)n * edges;
    for (int i = 0; i < edges; i++)
      tree[i] = (struct edge){INFINITY, low,
                              i < block ? high + i : low + 1 + i - block};
    grow_tree(coordinates, dimensions, low, tree, edges);
  }
  *count = total;
  return trees;
}
