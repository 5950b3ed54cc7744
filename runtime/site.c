#include "runtime/site.h"

#include "runtime/abi.h"

_Static_assert(sizeof(struct adapt_site) <= ADAPT_SITE_BYTES,
               "the pass reserves too little for a site");

_Atomic uint32_t adapt_round[ADAPT_VERSIONS];
_Atomic uint8_t adapt_halvings;

// Guards every model. Nobody waits for it: whoever finds it taken goes without
// that one lesson.
static atomic_flag learning = ATOMIC_FLAG_INIT;
static struct adapt_process_model process;
static struct adapt_team_model team;

static bool try_lock(void) {
  return !atomic_flag_test_and_set_explicit(&learning, memory_order_acquire);
}

static void publish_and_unlock(struct adapt_lane *lane,
                               struct adapt_plan plan) {
  adapt_poke(&lane->version, plan.version);
  adapt_poke(&lane->reason, plan.reason);
  adapt_poke(&lane->watch, plan.watch);
  adapt_poke(&lane->would_join, plan.would_join);
  adapt_poke(&lane->round, plan.round);
  adapt_poke(&lane->ns, plan.ns);
  adapt_poke(&lane->interval, plan.untimed);
  adapt_poke(&lane->untimed, plan.untimed);
  for (int version = 0; version < ADAPT_VERSIONS; version++)
    adapt_poke(&adapt_round[version], process.round[version]);
  adapt_poke(&adapt_halvings, team.tried_halvings);
  atomic_flag_clear_explicit(&learning, memory_order_release);
}

struct adapt_choice adapt_choose(struct adapt_site *site,
                                 struct adapt_entry_facts facts) {
  struct adapt_lane *lane = &site->lane[adapt_band_of(facts.work)];
  if (adapt_peek(&lane->reason) == ADAPT_UNDECIDED) {
    if (!try_lock()) {
      bool small =
          facts.bounded && facts.work / ADAPT_WORK_PER_NS < ADAPT_LARGE_NS;
      return (struct adapt_choice){
          small ? ADAPT_SERIAL : ADAPT_PARALLEL,
          small ? ADAPT_ESTIMATED_SMALL : ADAPT_ESTIMATED_LARGE, ADAPT_UNTIMED};
    }
    publish_and_unlock(lane, adapt_site_plan(&site->model, &process, facts));
  }
  return (struct adapt_choice){adapt_peek(&lane->version),
                               adapt_peek(&lane->reason), ADAPT_SAMPLED};
}

void adapt_learn(struct adapt_site *site, struct adapt_entry_facts facts,
                 struct adapt_choice choice, uint64_t ns,
                 uint32_t short_cores) {
  if (!try_lock())
    return;
  struct adapt_lane *lane = &site->lane[adapt_band_of(facts.work)];
  uint32_t interval = adapt_peek(&lane->interval);
  uint32_t left = adapt_peek(&lane->untimed);
  uint32_t entries = (interval > left ? interval - left : 0) + 1;
  uint8_t watch = adapt_peek(&lane->watch);
  uint32_t usual =
      choice.version == ADAPT_PARALLEL && short_cores > 2
          ? adapt_site_usual_ns(&site->model, facts.work, ADAPT_PARALLEL)
          : 0;
  struct adapt_plan plan;
  if (choice.timing == ADAPT_WATCHED)
    plan = adapt_site_overran(&site->model, &process, facts,
                              ns * (watch ? watch : 1), entries);
  else if (usual && adapt_team_observe(&team, short_cores, usual, ns, entries))
    plan = adapt_site_plan(&site->model, &process, facts);
  else
    plan = adapt_site_observe(&site->model, &process, facts, choice.version, ns,
                              entries);
  publish_and_unlock(lane, plan);
}

void adapt_sites_after_fork(void) {
  process.team_started = false;
  process.forgone_ns = 0;
  atomic_flag_clear(&learning);
}
