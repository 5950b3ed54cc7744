#include "cost-model/loop/modulo.h"

enum { ISSUE = ADAPT_UNITS, TRIES_PER_OP = 4 };

struct placement {
  const struct adapt_graph *graph;
  int32_t interval, *time;
  bool placed[ADAPT_MOST_OPS], tried[ADAPT_MOST_OPS];
  // The reservation table. Its last column is the issue slots.
  int16_t taken[ADAPT_MOST_INTERVAL][ADAPT_UNITS + 1];
};

static bool overfull(const struct placement *at, unsigned row,
                     unsigned column) {
  const struct adapt_core *core = &at->graph->core;
  return at->taken[row][column] >
         (column == ISSUE ? core->width : core->units[column]);
}

// Adds `change` copies of an operation to the table, and tells whether any of
// its places is then overfull.
static bool reserve(struct placement *at, unsigned index, int change) {
  const struct adapt_op *op = &at->graph->op[index];
  int32_t first = at->time[index] % at->interval + at->interval;
  int width = at->graph->core.width;
  bool clash = false;
  for (int left = op->slots, cycle = first; left > 0; left -= width, cycle++) {
    unsigned row = cycle % at->interval;
    at->taken[row][ISSUE] += change * (left < width ? left : width);
    clash |= overfull(at, row, ISSUE);
  }
  for (const struct adapt_unit_use *use = op->use; use < op->use + op->uses;
       use++)
    for (int cycle = first; cycle < first + use->cycles; cycle++) {
      unsigned row = cycle % at->interval;
      at->taken[row][use->unit] += change;
      clash |= overfull(at, row, use->unit);
    }
  return clash;
}

static void evict(struct placement *at, unsigned op) {
  reserve(at, op, -1);
  at->placed[op] = false;
}

static int32_t latest_before(const struct placement *at,
                             const struct adapt_dependence *edge) {
  return at->time[edge->to] - edge->latency + edge->distance * at->interval;
}

// False if the operation clashes with itself at this interval.
static bool place(struct placement *at, unsigned op) {
  const struct adapt_graph *graph = at->graph;
  int32_t latest = 0, before = at->time[op];
  ADAPT_EACH_OUT(graph, op, edge) {
    if (edge->to < graph->ops && at->placed[edge->to] &&
        latest_before(at, edge) < latest)
      latest = latest_before(at, edge);
  }
  for (at->time[op] = latest; reserve(at, op, 1); at->time[op]--) {
    reserve(at, op, -1);
    if (at->time[op] > latest - at->interval + 1)
      continue;
    // Never twice in one place, or two operations could swap for ever.
    at->time[op] = at->tried[op] && before <= latest ? before - 1 : latest;
    reserve(at, op, 1);
    for (unsigned other = 0; other < graph->ops; other++)
      if (at->placed[other] && reserve(at, other, 0))
        evict(at, other);
    break;
  }
  ADAPT_EACH_IN(graph, op, edge) {
    if (edge->from < graph->ops && at->placed[edge->from] &&
        at->time[edge->from] > latest_before(at, edge))
      evict(at, edge->from);
  }
  at->placed[op] = at->tried[op] = true;
  return !reserve(at, op, 0);
}

static bool place_all(struct placement *at) {
  const struct adapt_graph *graph = at->graph;
  int32_t depth[ADAPT_MOST_OPS];
  if (!adapt_earliest_times(graph, at->interval * ADAPT_CYCLE, depth))
    return false;
  for (unsigned op = 0; op < graph->ops; op++) {
    at->placed[op] = at->tried[op] = false;
    at->time[op] = 0;
  }
  for (int32_t row = 0; row < at->interval; row++)
    for (unsigned column = 0; column <= ISSUE; column++)
      at->taken[row][column] = 0;
  for (unsigned tries = 0; tries <= TRIES_PER_OP * graph->ops; tries++) {
    int deepest = -1;
    for (int op = 0; op < graph->ops; op++)
      if (!at->placed[op] && (deepest < 0 || depth[op] >= depth[deepest]))
        deepest = op;
    if (deepest < 0)
      return true;
    if (!place(at, deepest))
      return false;
  }
  return false;
}

bool adapt_schedule_modulo(const struct adapt_graph *graph, uint32_t least,
                           struct adapt_modulo *schedule) {
  struct placement at;
  at.graph = graph;
  at.time = schedule->time;
  for (at.interval = least ? (int32_t)least : 1;
       at.interval <= ADAPT_MOST_INTERVAL;
       at.interval += 1 + at.interval / 12) {
    if (!place_all(&at))
      continue;
    int32_t first = 0;
    for (unsigned op = 0; op < graph->ops; op++)
      first = at.time[op] < first ? at.time[op] : first;
    for (unsigned op = 0; op < graph->ops; op++)
      at.time[op] -= first;
    schedule->interval = at.interval;
    schedule->length = 1 - first;
    return true;
  }
  return false;
}
