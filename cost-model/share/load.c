#include "cost-model/share/load.h"

#include "cost-model/trial.h"

enum {
  // Of delay beyond a quarter of a core's time. Kernel threads and short
  // commands stay under it.
  ALARM_NS = 3000000,
  USAGE_EVERY_NS = 15000000, // a window spans two readings
  // Load that yields to us, such as a niced job, looks like any other once we
  // have folded. So the team is tried again now and then.
  RETRY_NS = 1000000000,
};

void adapt_observe_delay(struct adapt_load_model *model, uint32_t cores,
                         uint64_t now, uint64_t delay) {
  uint64_t elapsed = now - model->delay_read, waited = delay - model->delay;
  // The total falls when a thread ends.
  bool valid = model->delay_read && elapsed && delay >= model->delay;
  model->delay_read = now;
  model->delay = delay;
  if (!valid)
    return;
  model->strain += waited;
  model->strain -= adapt_least(model->strain, elapsed / 4);
  if (model->strain < ALARM_NS)
    return;
  // A thread that shares its core waits for half of the time.
  uint64_t load = adapt_most(1, adapt_least(2 * waited / elapsed, cores / 2));
  *model =
      (struct adapt_load_model){.load = model->doubted ? 0 : (uint32_t)load,
                                .watching = true,
                                .retry = now + RETRY_NS};
}

static void stop_watching(struct adapt_load_model *model, bool doubted) {
  *model = (struct adapt_load_model){.doubted = doubted};
}

void adapt_observe_calm(struct adapt_load_model *model, bool alone) {
  model->strain = model->delay_read = 0;
  if (alone && model->watching)
    stop_watching(model, false);
}

bool adapt_wants_usage(const struct adapt_load_model *model, uint64_t now) {
  return model->watching &&
         (!model->readings || now - model->usage[1].now >= USAGE_EVERY_NS);
}

void adapt_observe_usage(struct adapt_load_model *model, uint32_t cores,
                         struct adapt_usage usage) {
  struct adapt_usage before = model->usage[0];
  model->usage[0] = model->usage[1];
  model->usage[1] = usage;
  if (model->readings < 2) {
    model->readings++;
    return;
  }
  uint64_t elapsed = usage.now - before.now;
  uint64_t spare = adapt_most(usage.idle, before.idle) - before.idle +
                   adapt_most(usage.own, before.own) - before.own;
  uint64_t busy = cores * elapsed - adapt_least(cores * elapsed, spare);
  // While our threads compete with it, a load shows as less than it is.
  model->load = (uint32_t)((busy + elapsed * 5 / 8) / elapsed);
  if (!model->load || usage.now >= model->retry)
    stop_watching(model, !model->load && !model->confirmed);
  else
    model->confirmed = true;
}
