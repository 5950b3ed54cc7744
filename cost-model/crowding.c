#include "cost-model/crowding.h"

enum {
  WINDOW_NS = 20000000, // other threads' CPU time is known only to a tick
  WINDOW_ENTRIES = 4,
  MOST_LOSS_NS = 1000000,
  RETRY_NS = 200000000, // doubles with each loss
  WINS_NEEDED = 2,      // one may be a change of phase
};

static bool window_is_over(const struct adapt_crowding_model *model,
                           uint64_t elapsed) {
  uint64_t usual = model->usual_ns * model->entries;
  return model->entries >= WINDOW_ENTRIES &&
         (elapsed >= WINDOW_NS ||
          (model->on_trial && elapsed > usual + usual / 4 + MOST_LOSS_NS));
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

bool adapt_should_sleep(struct adapt_crowding_model *model, uint64_t now) {
  uint64_t elapsed = now - model->opened;
  if (window_is_over(model, elapsed)) {
    if (model->on_trial) {
      judge_trial(model, elapsed / model->entries, now);
    } else {
      model->usual_ns = elapsed / model->entries;
      model->on_trial = now >= model->next_trial;
    }
    model->entries = 0;
  }
  if (!model->entries++)
    model->opened = now;
  return model->sleeps != model->on_trial;
}
