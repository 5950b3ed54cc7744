// Drives cost-model/policy.h from running code: any thread, any depth of
// recursion, and no waiting.
#ifndef ADAPT_RUNTIME_SITE_H
#define ADAPT_RUNTIME_SITE_H

#include "cost-model/effects.h"
#include "cost-model/policy.h"
#include "runtime/relaxed.h"

// A lane's current plan, readable without the lock. Racing threads may lose a
// count or mix two plans; either only moves a sample.
struct adapt_lane {
  _Atomic uint32_t untimed, interval, round, ns;
  // What an entry took when it last lacked cores.
  _Atomic uint32_t crowded_cpu_ns, crowded_wall_ns;
  _Atomic uint8_t version, reason, watch;
  _Atomic bool would_join, counted, whole_team, provisional;
};

struct adapt_site {
  // Work under these runs the serial clone at once: from compiled code, or
  // after being counted for the report.
  _Atomic uint64_t plain_below, counted_below;
  struct adapt_record *_Atomic record; // null unless reporting
  // The default devices that have run a target region, and that have left it to
  // the host, as bit sets.
  _Atomic uint64_t devices, hosts;
  _Atomic adapt_effects effects; // with those of callees in other files
  _Atomic uint8_t way;           // enum adapt_way
  struct adapt_lane lane[ADAPT_BANDS];
  struct adapt_policy_site model;
};

// What the sites of a process share. Starts zeroed but for the model's policy.
struct adapt_learner {
  // Copies of parts of the model, readable without the lock.
  _Atomic uint32_t round[ADAPT_VERSIONS];
  _Atomic uint8_t halvings;
  // Guards every model. Nobody waits for it: whoever finds it taken goes
  // without that one lesson.
  _Atomic bool locked;
  struct adapt_policy_process model;
};

struct adapt_choice {
  uint8_t version, reason, timing;
};

// The threads for a parallel entry that could use this many cores.
static inline uint32_t adapt_threads_for(const struct adapt_learner *learner,
                                         const struct adapt_lane *lane,
                                         uint32_t cores) {
  return adapt_peek(&lane->whole_team)
             ? cores
             : adapt_team_size(cores, adapt_peek(&learner->halvings));
}

// Whether the lane has settled that for every entry of its site.
static inline bool adapt_is_always_serial(const struct adapt_lane *lane) {
  return adapt_peek(&lane->interval) == ADAPT_FOR_GOOD &&
         adapt_peek(&lane->version) == ADAPT_SERIAL &&
         adapt_peek(&lane->reason) != ADAPT_UNDER_THRESHOLD;
}

// Takes one entry from the lane's plan; ADAPT_SAMPLED if the plan has run out.
static inline struct adapt_choice
adapt_follow_plan(const struct adapt_learner *learner,
                  struct adapt_lane *lane) {
  struct adapt_choice choice = {adapt_peek(&lane->version),
                                adapt_peek(&lane->reason), ADAPT_SAMPLED};
  uint32_t untimed = adapt_peek(&lane->untimed);
  if (!untimed || (adapt_peek(&lane->would_join) &&
                   adapt_peek(&lane->round) !=
                       adapt_peek(&learner->round[!choice.version])))
    return choice;
  adapt_poke(&lane->untimed, untimed - 1);
  uint8_t watch = adapt_peek(&lane->watch);
  choice.timing =
      watch && !(untimed & (watch - 1U)) ? ADAPT_WATCHED : ADAPT_UNTIMED;
  return choice;
}

// The choice for an entry whose plan has run out.
struct adapt_choice adapt_choose(struct adapt_learner *learner,
                                 struct adapt_site *site,
                                 struct adapt_entry_facts facts);

// Fills in the lesson's entries. For a watched entry, its time is that of the
// ticks that it saw.
void adapt_learn(struct adapt_learner *learner, struct adapt_site *site,
                 struct adapt_entry_facts facts, struct adapt_lesson lesson);

// In the child of fork(), which has no team and no other thread.
void adapt_forget_team(struct adapt_learner *learner);

#endif
