#include "cost-model/crowding.h"

enum {
  WINDOW_NS = 20000000, // other threads' CPU time is known only to a tick
  WINDOW_ENTRIES = 4,
  MOST_LOSS_NS = 1000000,
  RETRY_NS = 200000000, // doubles with each loss
  WINS_NEEDED = 2,      // one may be a change of phase
};

bool adapt_window_is_over(struct adapt_crowding_model *model,
                          uint64_t wall_ns) {
  uint64_t elapsed = wall_ns - model->opened.wall_ns;
  if (!model->opened.wall_ns)
    return true;
  if (++model->entries < WINDOW_ENTRIES)
    return false;
  uint64_t usual = model->usual_ns * model->entries;
  return elapsed >= WINDOW_NS ||
         (model->on_trial && elapsed > usual + usual / 4 + MOST_LOSS_NS);
}

static void judge_trial(struct adapt_crowding_model *model, uint64_t ns,
                        uint64_t now) {
  bool won = ns < model->usual_ns - model->usual_ns / 8;
  model->on_trial = false;
  if (won && ++model->wins < WINS_NEEDED)
    return;
  model->sleeps ^= won;
  model->wins = 0;
  model->losses = won ? 0 : model->losses + (model->losses < 5);
  model->next_trial = now + ((uint64_t)RETRY_NS << model->losses);
}

void adapt_close_window(struct adapt_crowding_model *model,
                        struct adapt_crowding_clocks now) {
  if (model->entries) {
    uint64_t wall = now.wall_ns - model->opened.wall_ns;
    uint64_t cpu = now.cpu_ns > model->opened.cpu_ns
                       ? now.cpu_ns - model->opened.cpu_ns
                       : 0;
    uint64_t ns = (wall > cpu ? wall : cpu) / model->entries;
    if (model->on_trial) {
      judge_trial(model, ns, now.wall_ns);
    } else {
      model->usual_ns = ns;
      model->on_trial = now.wall_ns >= model->next_trial;
    }
  }
  model->opened = now;
  model->entries = 0;
}
