#include "shrink.h"

#include "../hybrid/allocate.h"
#include "../hybrid/queue.h"
#include "prim.h"

#include <string.h>

enum { USUAL_SUBSET = 1024, PAIRS_PER_WORKER = 8 };

struct problem {
  struct points points;
  int subsets;
  // One for each worker, so that merging needs no lock.
  struct forest *forests;
};

// Pairs are queued as ranges, since their number is quadratic in the subsets.
struct range {
  struct job job;
  const struct problem *problem;
  long long first, count;
};

static int subset_start(const struct problem *problem, int subset) {
  return (int)((long long)subset * problem->points.count / problem->subsets);
}

// The pair's points keep their order, and so do ties between its edges.
static void solve_pair(const struct problem *problem, struct pair pair) {
  int low = subset_start(problem, pair.low);
  int high = subset_start(problem, pair.high);
  int lows = subset_start(problem, pair.low + 1) - low;
  int highs = subset_start(problem, pair.high + 1) - high;
  const double *all = problem->points.coordinates;
  size_t width = problem->points.dimensions;
  double *both = allocate((lows + highs) * width, sizeof *both);
  memcpy(both, all + low * width, lows * width * sizeof *both);
  memcpy(both + lows * width, all + high * width, highs * width * sizeof *both);

  size_t count = 0;
  struct edge *edges =
      candidate_edges((struct points){both, lows + highs, width}, &count);
  struct forest *forest = &problem->forests[queue_worker()];
  for (size_t i = 0; i < count; i++) {
    struct edge edge = edges[i];
    edge.from += edge.from < lows ? low : high - lows;
    edge.to += edge.to < lows ? low : high - lows;
    forest_add(forest, edge);
  }
  free(edges);
  free(both);
}

static struct job *new_range(struct range range) {
  struct range *copy = allocate(1, sizeof *copy);
  *copy = range;
  return &copy->job;
}

static void solve_range(struct job *job) {
  struct range range = *(struct range *)job;
  free(job);
  const struct problem *problem = range.problem;
  if (range.count == 1) {
    solve_pair(problem, nth_pair(range.first, problem->subsets));
    return;
  }
  struct job deeper = {.run = solve_range, .depth = range.job.depth + 1};
  long long half = range.count / 2;
  queue_push(new_range(
      (struct range){deeper, problem, range.first + half, range.count - half}));
  queue_push(new_range((struct range){deeper, problem, range.first, half}));
}

static int choose_subsets(int points, int asked, int workers) {
  int subsets = asked;
  if (!asked)
    for (subsets = points / USUAL_SUBSET;
         count_pairs(subsets) < (long long)PAIRS_PER_WORKER * workers;)
      subsets++;
  // One subset is the same work as one pair of halves.
  return subsets < 2 ? 2 : subsets > points ? points : subsets;
}

struct forest shrink(struct points points, int subsets) {
  struct forest tree = forest_new(points.count);
  if (points.count < 2)
    return tree;
  int workers = queue_workers();
  struct problem problem = {points,
                            choose_subsets(points.count, subsets, workers),
                            allocate(workers, sizeof(struct forest))};
  for (int worker = 0; worker < workers; worker++)
    problem.forests[worker] = forest_new(points.count);

  queue_run(new_range((struct range){
      {.run = solve_range}, &problem, 0, count_pairs(problem.subsets)}));

  for (int worker = 0; worker < workers; worker++) {
    struct forest *forest = &problem.forests[worker];
    for (int i = 0; i < forest->count; i++)
      forest_add(&tree, forest->edges[i]);
    forest_free(forest);
  }
  free(problem.forests);
  forest_settle(&tree);
  return tree;
}
