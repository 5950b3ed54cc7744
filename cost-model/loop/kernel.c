#include "cost-model/loop/kernel.h"

enum { PHASES = 3 };

// `phase[op]` is an enum adapt_role.
static void lay_out(const struct adapt_graph *graph, const uint8_t phase[],
                    const uint8_t sequence[PHASES],
                    struct adapt_kernel *kernel) {
  kernel->steps = 0;
  for (unsigned turn = 0; turn < PHASES * kernel->unroll; turn++)
    for (uint16_t op = 0; op < graph->ops; op++)
      if (phase[op] == sequence[turn % PHASES])
        kernel->step[kernel->steps++] = op;
  for (uint16_t control = 0; control < graph->controls; control++)
    kernel->step[kernel->steps++] = graph->ops + control;
}

void adapt_keep_order(const struct adapt_graph *graph, unsigned unroll,
                      struct adapt_kernel *kernel) {
  *kernel = (struct adapt_kernel){
      .method = ADAPT_UNROLL, .unroll = (uint8_t)unroll, .stages = 1};
  lay_out(graph, (uint8_t[ADAPT_MOST_OPS]){0}, (uint8_t[]){0, 1, 1}, kernel);
}

// What leads up to a load goes with it, unless it is a store.
static void propose_phases(const struct adapt_graph *graph, uint8_t phase[]) {
  for (unsigned op = graph->ops; op--;) {
    phase[op] = graph->op[op].role;
    ADAPT_EACH_OUT(graph, op, edge) {
      if (edge->distance || edge->to >= graph->ops ||
          phase[edge->to] >= phase[op])
        continue;
      phase[op] =
          graph->op[op].role == ADAPT_STORE ? ADAPT_EXECUTE : phase[edge->to];
    }
  }
}

bool adapt_split_phases(const struct adapt_graph *graph,
                        enum adapt_method method, unsigned unroll,
                        struct adapt_kernel *kernel) {
  uint8_t phase[ADAPT_MOST_OPS];
  propose_phases(graph, phase);
  // Phase p of iteration i has turn PHASES * i + spacing * p.
  unsigned spacing = method == ADAPT_ESL ? 1 : 2;
  for (bool moved = true; moved;) {
    moved = false;
    for (unsigned op = 0; op < graph->ops; op++)
      ADAPT_EACH_IN(graph, op, edge) {
        if (edge->from < graph->ops &&
            spacing * phase[edge->from] >
                spacing * phase[op] + PHASES * edge->distance) {
          phase[op]++;
          moved = true;
        }
      }
  }
  *kernel = (struct adapt_kernel){.method = (uint8_t)method,
                                  .unroll = (uint8_t)unroll,
                                  .stages = (uint8_t)(spacing + 1)};
  bool loads = false;
  for (unsigned op = 0; op < graph->ops; op++) {
    loads |= phase[op] == ADAPT_LOAD && graph->op[op].role == ADAPT_LOAD;
    kernel->lead[op] =
        method == ADAPT_ESL ? phase[op] == ADAPT_LOAD : ADAPT_STORE - phase[op];
  }
  lay_out(graph, phase,
          method == ADAPT_ESL
              ? (uint8_t[]){ADAPT_EXECUTE, ADAPT_STORE, ADAPT_LOAD}
              : (uint8_t[]){ADAPT_STORE, ADAPT_EXECUTE, ADAPT_LOAD},
          kernel);
  return loads;
}
