// Drives cost-model/site.h from running code: any thread, any depth of
// recursion, and no waiting.
#ifndef ADAPT_RUNTIME_SITE_H
#define ADAPT_RUNTIME_SITE_H

#include "cost-model/effects.h"
#include "cost-model/site.h"
#include "cost-model/team_size.h"
#include "runtime/relaxed.h"

// A band's current plan, readable without the lock. Racing threads may lose a
// count or mix two plans; either only moves a sample.
struct adapt_lane {
  _Atomic uint32_t untimed, interval, round, ns;
  // What an entry took when it last lacked cores: CPU time, or for a fixed team
  // wall time.
  _Atomic uint32_t crowded_ns;
  _Atomic uint8_t version, reason, watch;
  _Atomic bool would_join;
};

struct adapt_site {
  _Atomic uint64_t plain_below;
  struct adapt_record *_Atomic record; // null unless reporting
  _Atomic adapt_effects effects;       // with those of callees in other files
  _Atomic uint8_t way;                 // enum adapt_way
  struct adapt_lane lane[ADAPT_BANDS];
  struct adapt_site_model model;
};

enum adapt_timing {
  ADAPT_UNTIMED,
  ADAPT_WATCHED,
  ADAPT_SAMPLED,
  ADAPT_CROWDED
};

struct adapt_choice {
  uint8_t version, reason, timing;
};

// Copies of the process's models, readable without the lock.
extern _Atomic uint32_t adapt_round[ADAPT_VERSIONS];
extern _Atomic uint8_t adapt_halvings;

// The threads for a short entry that could use this many cores.
static inline uint32_t adapt_short_team(uint32_t cores) {
  return adapt_team_size(cores, adapt_peek(&adapt_halvings));
}

// Takes one entry from the lane's plan; ADAPT_SAMPLED if the plan has run out.
static inline struct adapt_choice adapt_follow_plan(struct adapt_lane *lane) {
  struct adapt_choice choice = {adapt_peek(&lane->version),
                                adapt_peek(&lane->reason), ADAPT_SAMPLED};
  uint32_t untimed = adapt_peek(&lane->untimed);
  if (!untimed ||
      (adapt_peek(&lane->would_join) &&
       adapt_peek(&lane->round) != adapt_peek(&adapt_round[!choice.version])))
    return choice;
  adapt_poke(&lane->untimed, untimed - 1);
  uint8_t watch = adapt_peek(&lane->watch);
  choice.timing =
      watch && !(untimed & (watch - 1U)) ? ADAPT_WATCHED : ADAPT_UNTIMED;
  return choice;
}

// The choice for an entry that is to be sampled.
struct adapt_choice adapt_choose(struct adapt_site *site,
                                 struct adapt_entry_facts facts);

// Passes on the time of a sampled entry, or the ticks that a watched one saw.
// `short_cores` is as for adapt_short_team(), or 0 for a long entry.
void adapt_learn(struct adapt_site *site, struct adapt_entry_facts facts,
                 struct adapt_choice choice, uint64_t ns, uint32_t short_cores);

// In the child of fork(), which has no team and no other thread.
void adapt_sites_after_fork(void);

#endif
