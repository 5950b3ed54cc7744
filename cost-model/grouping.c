#include "cost-model/grouping.h"

#include "cost-model/share/stance.h"
#include "cost-model/site.h"

enum { LONG_STEP_NS = 24000000, PROBES = 8 };
enum way { TEAM, ALONE };

// Places that find no room share an entry.
static bool note_place(struct adapt_grouping_model *model, bool is_loop,
                       uintptr_t place) {
  uint32_t at = (uint32_t)((uint64_t)place * 0x9e3779b97f4a7c15U >> 32) %
                ADAPT_KNOWN_PLACES;
  for (int probe = 0;
       probe < PROBES && model->place[at] && model->place[at] != place; probe++)
    at = (at + 1) % ADAPT_KNOWN_PLACES;
  model->place[at] = model->place[at] ? model->place[at] : place;
  model->latest[is_loop] = at + 1;
  return model->leads_to_short_step[at];
}

bool adapt_reach_loop(struct adapt_grouping_model *model, uintptr_t loop,
                      uint32_t real) {
  if (note_place(model, true, loop) || real > 1)
    return false;
  model->may_fold = false;
  return true;
}

bool adapt_pass_barrier(struct adapt_grouping_model *model, uintptr_t barrier,
                        uint64_t cpu, uint32_t real) {
  uint64_t ns = (cpu - model->cpu) * real;
  for (int i = 0; i < 2; i++)
    if (model->latest[i])
      model->leads_to_short_step[model->latest[i] - 1] = ns < LONG_STEP_NS;
  model->latest[true] = 0;
  bool may_fold = note_place(model, false, barrier);
  bool due = ns || may_fold != model->may_fold;
  model->may_fold = may_fold;
  model->cpu = cpu;
  model->steps++;
  model->timed++;
  if (ns) {
    ns /= model->timed;
    model->step_ns = model->step_ns ? (3 * model->step_ns + ns) / 4 : ns;
    model->timed = 0;
  }
  return due;
}

struct adapt_grouping adapt_choose_grouping(struct adapt_grouping_model *model,
                                            uint64_t now, uint32_t cores,
                                            uint32_t granted) {
  uint32_t steps = model->steps;
  model->steps = 0;
  if (granted < cores) {
    model->window = (struct adapt_window_model){0};
    // Each barrier then wakes the whole team.
    bool whole = granted && (!model->may_fold ||
                             model->step_ns >=
                                 (uint64_t)4 * ADAPT_COARSE_STEP_NS * granted);
    return (struct adapt_grouping){whole ? cores : granted, whole};
  }
  bool fine = model->step_ns < ADAPT_LARGE_NS || model->window.way == ALONE ||
              model->window.on_trial;
  enum way way = adapt_choose_way(
      &model->window, (struct adapt_window_facts){
                          now, steps, .ways = 1 << TEAM | fine << ALONE});
  return (struct adapt_grouping){way == ALONE && model->may_fold ? 1 : cores,
                                 false};
}
