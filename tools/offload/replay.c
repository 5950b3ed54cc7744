#include "tools/offload/replay.h"

#include "runtime/site.h"

#include <math.h>

// On purpose not the values that the policy assumes.
enum {
  HOST_ENTRY_NS = 250,
  FORK_NS = 2000,
  TEAM_START_NS = 200000,
  BUFFER_NS = 50000,
  BUSY_SLOWDOWN = 8,
  DECISION_NS = 12,
  SAMPLE_NS = 150,
};

struct replay {
  struct adapt_modelled_device device;
  double launch_ns;
  double largest[ADAPT_VERSIONS]; // bytes that each side has warmed up for
  double forgone_ns;              // by the host, for want of a team
  struct adapt_learner learner;
  struct adapt_site site;
};

static double warm_ns(const struct replay *replay,
                      const struct adapt_target_entry *entry,
                      enum adapt_version version) {
  if (version == ADAPT_HOST)
    return HOST_ENTRY_NS + fmin(entry->serial_ns, FORK_NS + entry->parallel_ns);
  return (entry->device_busy ? BUSY_SLOWDOWN : 1) *
         (replay->launch_ns + (double)entry->facts.bytes / replay->device.link +
          entry->parallel_ns / replay->device.speed);
}

// The host version is adaptive too: it runs serially until that has cost as
// much as starting its threads will.
static double wait_for_team(struct replay *replay,
                            const struct adapt_target_entry *entry) {
  if (replay->forgone_ns >= TEAM_START_NS)
    return 0;
  double lost = fmax(0, entry->serial_ns - FORK_NS - entry->parallel_ns);
  replay->forgone_ns += lost;
  return replay->forgone_ns < TEAM_START_NS ? lost : TEAM_START_NS;
}

static double run(struct replay *replay, const struct adapt_target_entry *entry,
                  enum adapt_version version) {
  double ns = warm_ns(replay, entry, version);
  if ((double)entry->facts.bytes > replay->largest[version]) {
    replay->largest[version] = 2 * (double)entry->facts.bytes;
    ns = version == ADAPT_HOST ? 2 * ns : 3 * ns + BUFFER_NS;
  }
  return version == ADAPT_HOST ? ns + wait_for_team(replay, entry) : ns;
}

// As runtime/target.c does.
static double enter(struct replay *replay,
                    const struct adapt_target_entry *entry) {
  struct adapt_choice choice = adapt_follow_plan(
      &replay->learner, &replay->site.lane[adapt_offload_band(entry->facts)]);
  if (choice.timing != ADAPT_SAMPLED)
    return DECISION_NS + run(replay, entry, choice.version);
  choice = adapt_choose(&replay->learner, &replay->site, entry->facts);
  double ns = run(replay, entry, choice.version);
  adapt_learn(&replay->learner, &replay->site, entry->facts,
              (struct adapt_lesson){.version = choice.version,
                                    .timing = choice.timing,
                                    .ns = (uint64_t)(ns * entry->misreading +
                                                     entry->interruption_ns)});
  return SAMPLE_NS + ns;
}

double adapt_placement_ratio(struct adapt_modelled_device device,
                             const struct adapt_target_trace *trace,
                             enum adapt_placement placement) {
  struct replay replay = {.device = device,
                          .launch_ns = trace->launch_ns,
                          .learner.model.policy = ADAPT_POLICY_OFFLOAD};
  double ns = 0, oracle = 0;
  for (uint32_t i = 0; i < trace->count; i++) {
    const struct adapt_target_entry *entry = &trace->entry[i];
    oracle += fmin(warm_ns(&replay, entry, ADAPT_HOST),
                   warm_ns(&replay, entry, ADAPT_DEVICE));
    if (placement == ADAPT_PLACED_BY_POLICY && i)
      ns += enter(&replay, entry);
    else
      ns += run(&replay, entry,
                placement == ADAPT_ALWAYS_HOST ? ADAPT_HOST : ADAPT_DEVICE);
  }
  return ns / oracle;
}
