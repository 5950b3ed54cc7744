#include "runtime/long_entry.h"

#include "runtime/clock.h"
#include "runtime/random.h"
#include "runtime/regroup.h"
#include "runtime/share.h"
#include "runtime/waiting.h"

struct supervision {
  struct adapt_supervisor supervisor;
  struct adapt_entry *entry;
  struct adapt_core_demand demand;
  struct adapt_grouping now;
  uint32_t granted, most;
  uint64_t tick, cpu; // the first thread's CPU time at that tick
  struct adapt_grouping_model model;
};

static struct adapt_grouping at_random(struct adapt_supervisor *self,
                                       uintptr_t place, bool is_loop) {
  struct supervision *state = (struct supervision *)self;
  uint32_t bits = adapt_random_bits();
  state->granted = state->entry->request.threads;
  return (place && bits & 3) || (is_loop && state->now.real > 1)
             ? state->now
             : (struct adapt_grouping){1 + (bits >> 2) % state->granted, true};
}

static uint64_t cpu_time(struct supervision *state) {
  uint64_t tick = adapt_coarse_now();
  if (tick != state->tick)
    state->cpu = adapt_thread_time();
  state->tick = tick;
  return state->cpu;
}

static struct adapt_grouping review(struct adapt_supervisor *self,
                                    uintptr_t place, bool is_loop) {
  struct supervision *state = (struct supervision *)self;
  if (place &&
      !(is_loop ? adapt_reach_loop(&state->model, place, state->now.real)
                : adapt_pass_barrier(&state->model, place, cpu_time(state),
                                     state->now.real)))
    return state->now;
  uint32_t cores = state->demand.cores = adapt_cores_for(state->entry, false);
  state->granted = cores > 1 ? adapt_claim_cores(state->demand).cores : 1;
  return adapt_choose_grouping(&state->model, adapt_now(), cores,
                               state->granted);
}

static void prepare(struct adapt_supervisor *self,
                    struct adapt_grouping *next) {
  struct supervision *state = (struct supervision *)self;
  adapt_park_workers(state->entry->region->ident, state->granted);
  if (!next->real)
    next->real = adapt_await_turn(state->demand).cores;
  state->now = *next;
  state->most = (uint32_t)adapt_most(state->most, next->real);
}

uint32_t adapt_run_supervised(struct adapt_entry *entry, uint32_t cores) {
  bool random = adapt_settings.policy == ADAPT_POLICY_RANDOM;
  struct supervision state = {
      .supervisor = {random ? at_random : review, prepare},
      .entry = entry,
      .demand.cores = cores};
  state.model.cpu = cpu_time(&state);
  adapt_fold_elastically(entry->region, entry->args, entry->request.threads,
                         entry->proc_bind, &state.supervisor);
  return state.most;
}
