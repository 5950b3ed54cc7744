// New edges gather behind the forest's own until there are as many again, and
// then Kruskal's algorithm thins them out. Its union-find keeps every link as
// it was made, so it can also tell which edge first joined two points. Most new
// edges come later than that one, and are dropped without being sorted.
#include "forest.h"

#include "../hybrid/allocate.h"

#include <limits.h>
#include <math.h>

enum { UNLINKED = INT_MAX };

struct member {
  int parent, size;
  // The index of the edge that made the link. It rises towards the root.
  int link;
};

static void separate(struct forest *forest) {
  for (int i = 0; i < forest->points; i++)
    forest->members[i] = (struct member){i, 1, UNLINKED};
}

struct forest forest_new(int points) {
  struct forest forest = {points, 0,
                          allocate(2 * (size_t)points, sizeof(struct edge)),
                          allocate(points, sizeof(struct member))};
  separate(&forest);
  return forest;
}

void forest_free(struct forest *forest) {
  free(forest->edges);
  free(forest->members);
}

// The point that stood for this one's cluster before edge `link` was added.
static int root_before(const struct forest *forest, int point, int link) {
  while (forest->members[point].link < link)
    point = forest->members[point].parent;
  return point;
}

static int compare_edges(const void *left, const void *right) {
  const struct edge *x = left, *y = right;
  return edge_before(*x, *y) ? -1 : edge_before(*y, *x);
}

void forest_settle(struct forest *forest) {
  qsort(forest->edges, forest->count, sizeof *forest->edges, compare_edges);
  separate(forest);
  struct member *members = forest->members;
  int kept = 0;
  for (int i = 0; i < forest->count; i++) {
    struct edge edge = forest->edges[i];
    int x = root_before(forest, edge.from, kept);
    int y = root_before(forest, edge.to, kept);
    if (x == y)
      continue;
    int small = members[x].size < members[y].size ? x : y;
    int large = x + y - small;
    members[large].size += members[small].size;
    members[small].parent = large;
    members[small].link = kept;
    forest->edges[kept++] = edge;
  }
  forest->count = kept;
}

static bool closes_cycle(const struct forest *forest, struct edge edge) {
  const struct member *members = forest->members;
  for (int x = edge.from, y = edge.to; x != y;) {
    int *earlier = members[x].link < members[y].link ? &x : &y;
    int link = members[*earlier].link;
    if (link == UNLINKED || edge_before(edge, forest->edges[link]))
      return false;
    *earlier = members[*earlier].parent;
  }
  return true;
}

void forest_add(struct forest *forest, struct edge edge) {
  if (closes_cycle(forest, edge))
    return;
  forest->edges[forest->count++] = edge;
  if (forest->count == 2 * forest->points)
    forest_settle(forest);
}

void forest_write_linkage(const struct forest *forest, FILE *file) {
  struct cluster {
    int name, size;
  } *clusters = allocate(forest->points, sizeof *clusters);
  for (int i = 0; i < forest->points; i++)
    clusters[i] = (struct cluster){i, 1};
  for (int i = 0; i < forest->count; i++) {
    struct edge edge = forest->edges[i];
    struct cluster x = clusters[root_before(forest, edge.from, i)];
    struct cluster y = clusters[root_before(forest, edge.to, i)];
    fprintf(file, "%d %d %.17g %d\n", x.name < y.name ? x.name : y.name,
            x.name < y.name ? y.name : x.name, sqrt(edge.squared_length),
            x.size + y.size);
    clusters[root_before(forest, edge.from, i + 1)] =
        (struct cluster){forest->points + i, x.size + y.size};
  }
  free(clusters);
}
