#include "runtime/site.h"

#include "runtime/abi.h"

static_assert(sizeof(struct adapt_site) <= ADAPT_SITE_BYTES,
              "the pass reserves too little for a site");

static bool try_lock(struct adapt_learner *learner) {
  return !atomic_exchange_explicit(&learner->locked, true,
                                   memory_order_acquire);
}

static void publish_and_unlock(struct adapt_learner *learner,
                               struct adapt_lane *lane,
                               struct adapt_plan plan) {
  adapt_poke(&lane->version, plan.version);
  adapt_poke(&lane->reason, plan.reason);
  adapt_poke(&lane->watch, plan.watch);
  adapt_poke(&lane->would_join, plan.would_join);
  adapt_poke(&lane->counted, plan.counted);
  adapt_poke(&lane->whole_team, plan.whole_team);
  adapt_poke(&lane->provisional, plan.provisional);
  adapt_poke(&lane->round, plan.round);
  adapt_poke(&lane->ns, plan.ns);
  adapt_poke(&lane->interval, plan.untimed);
  adapt_poke(&lane->untimed, plan.untimed);
  for (int version = 0; version < ADAPT_VERSIONS; version++)
    adapt_poke(&learner->round[version], learner->model.sites.round[version]);
  adapt_poke(&learner->halvings, learner->model.team.tried_halvings);
  atomic_store_explicit(&learner->locked, false, memory_order_release);
}

struct adapt_choice adapt_choose(struct adapt_learner *learner,
                                 struct adapt_site *site,
                                 struct adapt_entry_facts facts) {
  struct adapt_lane *lane =
      &site->lane[adapt_policy_lane(learner->model.policy, facts)];
  bool undecided = adapt_peek(&lane->reason) == ADAPT_UNDECIDED;
  if ((undecided || adapt_peek(&lane->provisional)) && try_lock(learner)) {
    publish_and_unlock(learner, lane,
                       adapt_policy_plan(&learner->model, &site->model, facts));
  } else if (undecided) {
    bool small =
        facts.bounded && facts.work / ADAPT_WORK_PER_NS < ADAPT_LARGE_NS;
    return (struct adapt_choice){
        small ? ADAPT_SERIAL : ADAPT_PARALLEL,
        small ? ADAPT_ESTIMATED_SMALL : ADAPT_ESTIMATED_LARGE, ADAPT_UNTIMED};
  }
  return (struct adapt_choice){
      adapt_peek(&lane->version), adapt_peek(&lane->reason),
      adapt_peek(&lane->interval) == ADAPT_FOR_GOOD ? ADAPT_UNTIMED
      : adapt_peek(&lane->counted)                  ? ADAPT_COUNTED
                                                    : ADAPT_SAMPLED};
}

void adapt_learn(struct adapt_learner *learner, struct adapt_site *site,
                 struct adapt_entry_facts facts, struct adapt_lesson lesson) {
  if (!try_lock(learner))
    return;
  struct adapt_lane *lane =
      &site->lane[adapt_policy_lane(learner->model.policy, facts)];
  uint32_t interval = adapt_peek(&lane->interval);
  uint32_t left = adapt_peek(&lane->untimed);
  lesson.entries = (interval > left ? interval - left : 0) + 1;
  if (lesson.timing == ADAPT_WATCHED)
    lesson.ns *= adapt_most(adapt_peek(&lane->watch), 1);
  publish_and_unlock(
      learner, lane,
      adapt_policy_learn(&learner->model, &site->model, facts, lesson));
}

void adapt_forget_team(struct adapt_learner *learner) {
  learner->model.sites.team_started = false;
  learner->model.sites.forgone_ns = 0;
  adapt_poke(&learner->locked, false);
}
