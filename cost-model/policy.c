#include "cost-model/policy.h"

#include "cost-model/forecast.h"

#include <stddef.h>

static const struct {
  char name[9];
  uint8_t stages;
} policies[ADAPT_POLICY_OFFLOAD + 1] = {
    [ADAPT_POLICY_AUTO] = {"auto", 0},
    [ADAPT_POLICY_OFF] = {"off", 0},
    [ADAPT_POLICY_SERIAL] = {"serial", 0},
    [ADAPT_POLICY_PARALLEL] = {"parallel", 0},
    [ADAPT_POLICY_RANDOM] = {"random", 0},
    [ADAPT_POLICY_STATIC] = {"static", ADAPT_STATIC_MODEL},
    [ADAPT_POLICY_RUNTIME] = {"runtime", ADAPT_RUN_TIME_MODEL},
    [ADAPT_POLICY_F2T] = {"f2t", ADAPT_FIRST_TWO},
    [ADAPT_POLICY_MRT] = {"mrt", ADAPT_MOST_RECENT},
    [ADAPT_POLICY_SMRT] = {"smrt", ADAPT_STATIC_MODEL | ADAPT_MOST_RECENT},
    [ADAPT_POLICY_MRTR] = {"mrtr", ADAPT_RUN_TIME_MODEL | ADAPT_MOST_RECENT},
    [ADAPT_POLICY_SMRTR] = {"smrtr", ADAPT_STATIC_MODEL | ADAPT_RUN_TIME_MODEL |
                                         ADAPT_MOST_RECENT},
};

const char *adapt_policy_name(enum adapt_policy policy) {
  return policies[policy].name;
}

unsigned adapt_stages_of(enum adapt_policy policy) {
  return policies[policy].stages;
}

static uint64_t least_threshold(const struct adapt_calibration *measured) {
  uint64_t least = adapt_costs_of(measured, 2).static_work;
  // Built-in thresholds dip for the smallest teams, and then only rise.
  for (uint32_t threads = 3; threads <= 8; threads++)
    least = adapt_least(least, adapt_costs_of(measured, threads).static_work);
  for (uint64_t i = 0; measured && i < measured->teams; i++)
    least = adapt_least(least, measured->team[i].static_work);
  return least;
}

uint64_t adapt_plain_work(enum adapt_policy policy,
                          struct adapt_entry_facts facts) {
  if (policy == ADAPT_POLICY_SERIAL)
    return UINT64_MAX;
  if (policy == ADAPT_POLICY_AUTO)
    return facts.bounded ? ADAPT_TINY_WORK : 1;
  return adapt_stages_of(policy) & ADAPT_STATIC_MODEL && facts.flat
             ? least_threshold(facts.calibration)
             : 0;
}

unsigned adapt_policy_lane(enum adapt_policy policy,
                           struct adapt_entry_facts facts) {
  if (policy == ADAPT_POLICY_OFFLOAD)
    return adapt_offload_band(facts);
  return policy == ADAPT_POLICY_AUTO
             ? adapt_band_of(facts.work)
             : adapt_is_filtered(adapt_stages_of(policy), facts);
}

// Lets the team's model see the lesson, if there is one, and returns it unless
// it is of no use to the site.
static const struct adapt_lesson *
teach_team(struct adapt_team_model *team, const struct adapt_site_model *site,
           struct adapt_entry_facts facts, struct adapt_scaling known,
           const struct adapt_lesson *lesson) {
  if (!lesson || lesson->timing != ADAPT_SAMPLED)
    return lesson;
  if (lesson->version == ADAPT_PARALLEL)
    adapt_observe_fork(team, facts, *lesson);
  uint32_t usual = adapt_site_usual_ns(site, facts.work, lesson->version);
  if (usual && lesson->version == ADAPT_PARALLEL)
    usual = adapt_scaled_ns(known, adapt_team_size(facts.cores, team->halvings),
                            facts);
  return usual && adapt_team_observe(team, facts, known, usual, *lesson)
             ? nullptr
             : lesson;
}

// The lesson may be null.
static struct adapt_plan plan_automatically(
    struct adapt_policy_process *process, struct adapt_site_model *site,
    struct adapt_entry_facts facts, const struct adapt_lesson *lesson) {
  bool whole = true;
  if (facts.cores > 2) {
    struct adapt_team_model *team = &process->team;
    facts.fork_error = team->fork_error;
    struct adapt_scaling known =
        adapt_site_scaling(site, &process->sites, facts);
    bool unknown = !facts.bounded && !known.parallel_ns && known.serial_ns == 1;
    whole = unknown || adapt_needs_whole_team(facts, known, team->halvings);
    lesson = teach_team(team, site, facts, known, lesson);
    if (lesson && lesson->version == ADAPT_PARALLEL)
      facts.cores = lesson->threads;
    else if (!whole)
      facts.cores = adapt_team_size(facts.cores, team->halvings);
  }
  struct adapt_plan plan =
      !lesson ? adapt_site_plan(site, &process->sites, facts)
      : lesson->timing == ADAPT_WATCHED
          ? adapt_site_overran(site, &process->sites, facts, lesson->ns,
                               lesson->entries)
          : adapt_site_observe(site, &process->sites, facts, lesson->version,
                               lesson->ns, lesson->entries);
  plan.whole_team = whole;
  return plan;
}

struct adapt_plan adapt_policy_plan(struct adapt_policy_process *process,
                                    struct adapt_policy_site *site,
                                    struct adapt_entry_facts facts) {
  unsigned stages = adapt_stages_of(process->policy);
  if (process->policy == ADAPT_POLICY_OFFLOAD)
    return adapt_offload_plan(&site->offload, facts);
  if (!stages)
    return plan_automatically(process, &site->bands, facts, nullptr);
  struct adapt_plan plan =
      adapt_published_plan(stages, &site->published, facts);
  plan.whole_team = true;
  return plan;
}

struct adapt_plan adapt_policy_learn(struct adapt_policy_process *process,
                                     struct adapt_policy_site *site,
                                     struct adapt_entry_facts facts,
                                     struct adapt_lesson lesson) {
  unsigned stages = adapt_stages_of(process->policy);
  if (process->policy == ADAPT_POLICY_OFFLOAD)
    return adapt_offload_learn(&site->offload, facts, lesson);
  if (!stages)
    return plan_automatically(process, &site->bands, facts, &lesson);
  adapt_published_learn(stages, &site->published, lesson);
  return adapt_policy_plan(process, site, facts);
}
