// Whether threads that outnumber the cores should spin or sleep.
//
// Spinning and yielding is the quicker way to hand over a core, but under a CPU
// quota it uses the quota up. Either way much of the cost falls between
// regions, so the two are compared by the cost per entry of whole windows of
// the run.
#ifndef ADAPT_CROWDING_H
#define ADAPT_CROWDING_H

#include <stdbool.h>
#include <stdint.h>

struct adapt_crowding_clocks {
  uint64_t wall_ns;
  uint64_t cpu_ns; // of the process, divided by the cores that it can use
};

struct adapt_crowding_model {
  bool sleeps, on_trial;
  uint8_t wins, losses;
  uint32_t entries;
  uint64_t usual_ns; // per entry
  uint64_t next_trial;
  struct adapt_crowding_clocks opened;
};

static inline bool
adapt_should_sleep(const struct adapt_crowding_model *model) {
  return model->sleeps != model->on_trial;
}

// Counts an entry. If it returns true, call adapt_close_window().
bool adapt_window_is_over(struct adapt_crowding_model *model, uint64_t wall_ns);

void adapt_close_window(struct adapt_crowding_model *model,
                        struct adapt_crowding_clocks now);

#endif
