#include "runtime/long_entry.h"

#include "cost-model/share/stance.h"
#include "cost-model/window.h"
#include "runtime/clock.h"
#include "runtime/cores.h"
#include "runtime/random.h"
#include "runtime/regroup.h"
#include "runtime/share.h"
#include "runtime/waiting.h"

enum way { TEAM, ALONE };

struct supervision {
  struct adapt_supervisor supervisor;
  struct adapt_entry *entry;
  struct adapt_demand demand;
  struct adapt_window_model window;
  uint64_t reviewed;
  uint64_t step_ns; // between barriers, on one thread; 0 if unknown
  uint32_t real, granted, most;
};

static struct adapt_grouping at_random(struct adapt_supervisor *self,
                                       uint32_t barriers) {
  (void)barriers;
  struct supervision *state = (struct supervision *)self;
  uint32_t bits = adapt_random_bits();
  state->granted = state->entry->request.threads;
  return (struct adapt_grouping){
      state->real && bits & 3 ? state->real : 1 + (bits >> 2) % state->granted,
      true};
}

static struct adapt_grouping review(struct adapt_supervisor *self,
                                    uint32_t barriers) {
  struct supervision *state = (struct supervision *)self;
  uint64_t now = adapt_now();
  // Time slices that are lost to others make steps look long, so only a step of
  // the folded team can show that they are.
  uint64_t ns = barriers ? (now - state->reviewed) * state->real / barriers : 0;
  if (ns && state->step_ns)
    state->step_ns = (3 * state->step_ns + ns) / 4;
  else if (ns)
    state->step_ns = ns;
  state->reviewed = now;
  uint32_t cores = state->demand.cores = (uint32_t)adapt_least(
      state->entry->request.threads, adapt_usable_cores(false));
  uint32_t granted = state->granted =
      cores > 1 ? adapt_claim_cores(state->demand).cores : 1;
  if (granted < cores) {
    state->window = (struct adapt_window_model){0};
    bool coarse = granted && state->step_ns >=
                                 (uint64_t)ADAPT_COARSE_STEP_NS * 4 * granted;
    return (struct adapt_grouping){coarse ? cores : granted, coarse};
  }
  bool fine = state->step_ns < ADAPT_LARGE_NS || state->window.way == ALONE ||
              state->window.on_trial;
  enum way way = adapt_choose_way(
      &state->window, (struct adapt_window_facts){
                          now, barriers, .ways = 1 << TEAM | fine << ALONE});
  return (struct adapt_grouping){way == ALONE ? 1 : cores, false};
}

static void prepare(struct adapt_supervisor *self,
                    struct adapt_grouping *next) {
  struct supervision *state = (struct supervision *)self;
  adapt_park_workers(state->entry->region->ident, state->granted);
  if (!next->real) {
    next->real = adapt_await_turn(state->demand).cores;
    state->reviewed = adapt_now();
  }
  state->real = next->real;
  state->most = (uint32_t)adapt_most(state->most, next->real);
}

uint32_t adapt_run_supervised(struct adapt_entry *entry, uint32_t cores) {
  bool random = adapt_settings.policy == ADAPT_POLICY_RANDOM;
  struct supervision state = {
      .supervisor = {random ? at_random : review, prepare, random},
      .entry = entry,
      .demand.cores = cores};
  adapt_fold_elastically(entry->region, entry->args, entry->request.threads,
                         entry->proc_bind, &state.supervisor);
  return state.most;
}
