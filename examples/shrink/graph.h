// Points, and the edges between them.
#ifndef SHRINK_GRAPH_H
#define SHRINK_GRAPH_H

#include <stdbool.h>
#include <stddef.h>

// A device that fused what the host does not would round differently.
#pragma STDC FP_CONTRACT OFF

// Within these limits, no squared distance overflows.
enum { MOST_POINTS = 10000000, MOST_DIMENSIONS = 1000000 };
#define LARGEST_COORDINATE 1e150

struct points {
  double *coordinates;
  int count, dimensions;
};

struct edge {
  double squared_length;
  int from, to;
};

static inline struct edge edge_between(const double *coordinates,
                                       int dimensions, int from, int to) {
  const double *p = coordinates + (size_t)from * dimensions;
  const double *q = coordinates + (size_t)to * dimensions;
  double sum = 0;
  for (int i = 0; i < dimensions; i++)
    sum += (p[i] - q[i]) * (p[i] - q[i]);
  return (struct edge){sum, from, to};
}

static inline long long edge_ends(struct edge edge) {
  return edge.from < edge.to ? (long long)edge.from << 32 | edge.to
                             : (long long)edge.to << 32 | edge.from;
}

// A total order: by length, then by the lower end, then by the higher. It makes
// the minimum spanning tree unique, however the work is divided.
static inline bool edge_before(struct edge x, struct edge y) {
  return x.squared_length != y.squared_length
             ? x.squared_length < y.squared_length
             : edge_ends(x) < edge_ends(y);
}

struct pair {
  int low, high;
};

static inline long long count_pairs(int sets) {
  return (long long)sets * (sets - 1) / 2;
}

// Lists the pairs of neighbours on a circle, then those two apart, and so on.
static inline struct pair nth_pair(long long n, int sets) {
  int one = (int)(n % sets), other = (int)((one + 1 + n / sets) % sets);
  return one < other ? (struct pair){one, other} : (struct pair){other, one};
}

#endif
