#include "cost-model/loop/stages.h"

// Gives the readers of a perishable result its lead, and whatever they then
// need.
static void keep_together(const struct adapt_graph *graph,
                          struct adapt_kernel *kernel) {
  uint8_t *lead = kernel->lead;
  for (bool moved = true; moved;) {
    moved = false;
    for (unsigned i = graph->dependences; i > 0; i--) {
      const struct adapt_dependence *edge = &graph->dependence[i];
      if (edge->from >= graph->ops || edge->to >= graph->ops)
        continue;
      if (adapt_perishes(graph, kernel, edge))
        lead[edge->to] = lead[edge->from];
      else if (lead[edge->from] + edge->distance < lead[edge->to])
        lead[edge->from] = lead[edge->to] - edge->distance;
      else
        continue;
      moved = true;
    }
  }
}

// Makes the least lead zero.
static void count_stages(const struct adapt_graph *graph,
                         struct adapt_kernel *kernel) {
  keep_together(graph, kernel);
  unsigned low = UINT8_MAX, high = 0;
  for (unsigned op = 0; op < graph->ops; op++) {
    low = kernel->lead[op] < low ? kernel->lead[op] : low;
    high = kernel->lead[op] > high ? kernel->lead[op] : high;
  }
  for (unsigned op = 0; op < graph->ops; op++)
    kernel->lead[op] -= low;
  kernel->method = ADAPT_MODULO;
  kernel->stages = (uint8_t)(high - low + 1);
}

// Any length of stage from the interval up keeps the dependences.
void adapt_cut_stages(const struct adapt_graph *graph,
                      const struct adapt_modulo *schedule, int32_t stages,
                      struct adapt_kernel *kernel) {
  int32_t length = (schedule->length - 1) / stages + 1;
  length = length > schedule->interval ? length : schedule->interval;
  for (unsigned op = 0; op < graph->ops; op++)
    kernel->lead[op] =
        (uint8_t)((schedule->length - 1 - schedule->time[op]) / length);
  count_stages(graph, kernel);
}

bool adapt_rotate_stages(const struct adapt_graph *graph,
                         struct adapt_kernel *kernel) {
  for (int i = 0; i <= kernel->steps / 4; i++)
    if (kernel->step[i] < graph->ops)
      kernel->lead[kernel->step[i]]++;
  count_stages(graph, kernel);
  return kernel->stages <= ADAPT_MOST_STAGES;
}
