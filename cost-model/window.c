#include "cost-model/window.h"

enum {
  WINDOW_NS = 20000000, // other threads' CPU time is known only to a tick
  WINDOW_STEPS = 4,
  MOST_LOSS_NS = 1000000,
  RETRY_NS = 200000000, // doubles with each loss
  WINS_NEEDED = 2,      // one may be a change of phase
};

static bool window_is_over(const struct adapt_window_model *model,
                           uint64_t elapsed, uint64_t pause) {
  uint64_t usual = model->usual_ns * model->steps;
  return model->steps >= WINDOW_STEPS &&
         (elapsed >= WINDOW_NS + 2 * pause ||
          (model->on_trial &&
           elapsed > usual + usual / 4 + MOST_LOSS_NS + pause));
}

static void judge_trial(struct adapt_window_model *model, uint64_t ns,
                        struct adapt_window_facts facts) {
  bool pauses = facts.pausing && model->way == facts.pausing;
  bool won = ns < model->usual_ns - (pauses ? 0 : model->usual_ns / 8);
  model->on_trial = false;
  if (won && ++model->wins < WINS_NEEDED && ns > model->usual_ns / 2 && !pauses)
    return;
  model->way = won ? model->tried : model->way;
  model->wins = 0;
  model->losses = won ? 0 : model->losses + (model->losses < 5);
  model->next_trial = facts.now + ((uint64_t)RETRY_NS << model->losses);
}

static void consider_trial(struct adapt_window_model *model,
                           struct adapt_window_facts facts) {
  unsigned others = facts.ways & ~(1U << model->way);
  if (!others || facts.now < model->next_trial)
    return;
  model->on_trial = true;
  if (facts.invited && others >> facts.pausing & 1)
    model->tried = facts.pausing;
  else if (!model->wins || !(others >> model->tried & 1))
    do
      model->tried = (model->tried + 7) % 8;
    while (!(others >> model->tried & 1));
}

static uint8_t current(const struct adapt_window_model *model) {
  return model->on_trial ? model->tried : model->way;
}

void adapt_assume_way(struct adapt_window_model *model, uint8_t way,
                      bool trusted, uint64_t now) {
  *model = (struct adapt_window_model){
      .way = way, .next_trial = trusted ? now + RETRY_NS : 0};
}

uint8_t adapt_choose_way(struct adapt_window_model *model,
                         struct adapt_window_facts facts) {
  if (!(facts.ways >> current(model) & 1))
    *model = (struct adapt_window_model){
        .way = facts.ways >> model->way & 1 ? model->way : 0};
  uint64_t elapsed = facts.now - model->opened;
  model->steps += facts.steps;
  if (model->opened && !window_is_over(model, elapsed, facts.pause_ns))
    return current(model);
  if (model->on_trial) {
    judge_trial(model, elapsed / model->steps, facts);
  } else if (model->opened) {
    model->usual_ns = elapsed / model->steps;
    consider_trial(model, facts);
  }
  model->steps = 0;
  model->opened = facts.now;
  return current(model);
}

bool adapt_observe_steps(struct adapt_grain *grain, uint32_t steps,
                         uint64_t ns) {
  enum { COARSE_NS = 150000, MOST_VOTES = 12, MAJORITY = 4 };
  bool before = grain->coarse;
  // A wrong turn to sleeping does lasting harm, so short steps weigh far more.
  int64_t votes =
      grain->votes + (ns >= (uint64_t)COARSE_NS * steps
                          ? (steps < MAJORITY ? (int64_t)steps : MAJORITY)
                          : -(int64_t)steps);
  grain->votes = (int8_t)(votes > MOST_VOTES ? MOST_VOTES
                          : votes < INT8_MIN ? INT8_MIN
                                             : votes);
  grain->coarse = grain->votes >= (before ? -MAJORITY : MAJORITY);
  return grain->coarse != before;
}
