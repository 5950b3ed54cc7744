#include "tools/policy/replay.h"

#include "runtime/site.h"

#include <error.h>

// As the runtime takes on Zen 5, and the kernel's tick.
enum {
  PLAIN_NS = 2,
  DECISION_NS = 12,
  SAMPLE_NS = 70,
  COUNT_NS = 10000,
  TICK_NS = 4000000
};

struct replay {
  struct adapt_modelled_machine machine;
  const struct adapt_calibration *calibration;
  struct adapt_learner learner;
  double now;
  uint32_t team; // the latest
  struct {
    struct adapt_site site;
    uint64_t plain_below;
    bool was_parallel;
  } region[ADAPT_MOST_TRACED_SITES];
};

static double run(struct replay *replay, const struct adapt_traced_site *site,
                  const struct adapt_traced_entry *entry, uint32_t threads) {
  double ns = adapt_entry_ns(replay->machine, site, entry, threads);
  // The data have to move to other caches.
  bool *was_parallel = &replay->region[entry->site].was_parallel;
  if (*was_parallel != (threads > 1))
    ns += fmin(entry->serial_ns, 50000) / 4 / threads;
  *was_parallel = threads > 1;
  if (threads > 1 && threads != replay->team) {
    ns += replay->team ? adapt_resize_ns(replay->machine, replay->team, threads)
                       : 0;
    replay->team = threads;
  }
  replay->now += ns;
  return ns;
}

static void enter(struct replay *replay, const struct adapt_traced_site *truth,
                  const struct adapt_traced_entry *entry) {
  struct adapt_learner *learner = &replay->learner;
  struct adapt_site *site = &replay->region[entry->site].site;
  enum adapt_policy policy = learner->model.policy;
  struct adapt_entry_facts facts = {
      .work = truth->bounded ? (uint64_t)(entry->serial_ns * truth->work_per_ns)
                             : 1000,
      .cores = replay->machine.cores,
      .bounded = truth->bounded,
      .flat = truth->flat,
      .calibration = replay->calibration};
  uint64_t *plain_below = &replay->region[entry->site].plain_below;
  if (!*plain_below)
    *plain_below = adapt_plain_work(policy, facts);
  if (facts.work < *plain_below) {
    replay->now += PLAIN_NS;
    run(replay, truth, entry, 1);
    return;
  }
  struct adapt_lane *lane = &site->lane[adapt_policy_lane(policy, facts)];
  struct adapt_choice choice = adapt_follow_plan(learner, lane);
  if (choice.timing == ADAPT_SAMPLED)
    choice = adapt_choose(learner, site, facts);
  if (adapt_is_always_serial(lane))
    *plain_below = UINT64_MAX;
  struct adapt_lesson lesson = {
      .version = choice.version,
      .timing = choice.timing,
      .threads = choice.version == ADAPT_SERIAL
                     ? 1
                     : adapt_threads_for(learner, lane, facts.cores)};
  replay->now += choice.timing == ADAPT_COUNTED   ? COUNT_NS
                 : choice.timing == ADAPT_SAMPLED ? SAMPLE_NS
                                                  : DECISION_NS;
  uint64_t tick = (uint64_t)replay->now / TICK_NS;
  double ns = run(replay, truth, entry, lesson.threads);
  lesson.ns = choice.timing == ADAPT_WATCHED
                  ? ((uint64_t)replay->now / TICK_NS - tick) * TICK_NS
                  : (uint64_t)(ns * entry->misreading + entry->interruption_ns);
  if (choice.timing == ADAPT_COUNTED) {
    lesson.count = (uint64_t)(entry->serial_ns * truth->instructions_per_ns /
                              lesson.threads);
    lesson.window =
        adapt_costs_of(facts.calibration, lesson.threads).window[ADAPT_EVENTS];
  }
  if (choice.timing != ADAPT_UNTIMED &&
      (lesson.ns || choice.timing != ADAPT_WATCHED))
    adapt_learn(learner, site, facts, lesson);
}

double adapt_replay_ns(struct adapt_modelled_machine machine,
                       const struct adapt_trace *trace,
                       enum adapt_policy policy,
                       const struct adapt_calibration *calibration) {
  struct replay *replay = calloc(1, sizeof *replay);
  if (!replay)
    error(EXIT_FAILURE, 0, "out of memory");
  replay->machine = machine;
  replay->calibration = calibration;
  replay->learner.model.policy = policy;
  for (const struct adapt_traced_entry *entry = trace->entry;
       entry < trace->entry + trace->count; entry++)
    if (policy == ADAPT_POLICY_OFF)
      run(replay, &trace->site[entry->site], entry, machine.cores);
    else
      enter(replay, &trace->site[entry->site], entry);
  double ns = replay->now;
  free(replay);
  return ns;
}
