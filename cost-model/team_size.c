#include "cost-model/team_size.h"

#include "cost-model/work.h"

enum {
  WARM_UP_SAMPLES = 4,
  CLEAR_SAMPLES = 24,
  TRIAL_NS = 3000000,
  LONGEST_WAIT_NS = 120000000,
  RESIZE_FORKS = 3, // there and back, if short entries come between
  PRICE_FORKS = 16, // what a trial may lose
  PATIENCE = 512,   // unprompted trials may cost this fraction of the time
};

uint32_t adapt_scaled_ns(struct adapt_scaling known, uint32_t threads,
                         struct adapt_entry_facts facts) {
  uint64_t overhead = adapt_fork_of(facts, threads);
  if (known.parallel_ns) {
    uint64_t share =
        adapt_least(known.serial_ns / known.threads, known.parallel_ns);
    overhead = adapt_rescale(known.parallel_ns - share,
                             adapt_fork_of(facts, known.threads), overhead);
  }
  return adapt_saturate(overhead + known.serial_ns / threads);
}

// Any entry shows that a fork takes no longer. Waiting for memory looks like
// overhead too, so low figures weigh more.
void adapt_observe_fork(struct adapt_team_model *team,
                        struct adapt_entry_facts facts,
                        struct adapt_lesson lesson) {
  enum { LEAST = 64, MOST = 2048 };
  uint64_t share = facts.work / ADAPT_WORK_PER_NS / lesson.threads;
  bool mostly_fork = facts.bounded && share < lesson.ns / 12;
  int32_t known = 256 + team->fork_error;
  int32_t seen = (int32_t)adapt_least(
      adapt_rescale(lesson.ns -
                        (facts.bounded ? adapt_least(share, lesson.ns / 3) : 0),
                    adapt_fork_ns(facts.calibration, lesson.threads), 256),
      MOST);
  if (seen > known && !mostly_fork)
    return;
  known += seen < known ? (seen - known) / 4
                        : (int32_t)adapt_least(seen - known, known) / 8;
  team->fork_error = (known < LEAST ? LEAST : known) - 256;
}

static uint64_t price(struct adapt_entry_facts facts) {
  return (uint64_t)PRICE_FORKS * adapt_fork_of(facts, facts.cores);
}

bool adapt_needs_whole_team(struct adapt_entry_facts facts,
                            struct adapt_scaling known, uint8_t halvings) {
  return adapt_is_long_entry(
      adapt_scaled_ns(known, adapt_team_size(facts.cores, halvings), facts));
}

static uint64_t best_ns(struct adapt_entry_facts facts,
                        struct adapt_scaling known, uint8_t halvings) {
  uint64_t ns =
      adapt_scaled_ns(known, adapt_team_size(facts.cores, halvings), facts);
  if (halvings && adapt_is_long_entry((uint32_t)ns))
    ns = adapt_scaled_ns(known, facts.cores, facts) +
         (uint64_t)RESIZE_FORKS * adapt_fork_of(facts, facts.cores);
  return adapt_least(known.serial_ns, ns);
}

static bool can_halve(uint32_t cores, unsigned halvings) {
  return halvings + 1 < ADAPT_TEAM_SIZES &&
         adapt_team_size(cores, (uint8_t)halvings) > 2;
}

static void begin(struct adapt_team_model *team, uint8_t tried_halvings) {
  *team = (struct adapt_team_model){.halvings = team->halvings,
                                    .tried_halvings = tried_halvings,
                                    .grow_next = team->grow_next,
                                    .fork_error = team->fork_error,
                                    .won = team->won,
                                    .losses = team->losses,
                                    .refuted = team->refuted};
}

static void consider_trial(struct adapt_team_model *team,
                           struct adapt_entry_facts facts,
                           struct adapt_scaling known, uint32_t entries) {
  uint64_t now = best_ns(facts, known, team->halvings) * entries;
  uint64_t margin = adapt_least(now, ADAPT_LONG_ENTRY_NS) / 64;
  uint8_t best = team->halvings;
  for (uint8_t size = 0; !size || can_halve(facts.cores, size - 1); size++) {
    uint64_t then = best_ns(facts, known, size) * entries + margin;
    uint64_t *forgone = &team->forgone_ns[size];
    *forgone = *forgone + now - adapt_least(*forgone + now, then);
    if (!(team->refuted >> size & 1) && *forgone > team->forgone_ns[best])
      best = size;
  }
  if (team->forgone_ns[best] > 2 * price(facts)) {
    begin(team, best);
    team->prompted = true;
  } else if (team->elapsed_ns >
             adapt_least(LONGEST_WAIT_NS,
                         price(facts) * (team->won
                                             ? PATIENCE / 16
                                             : PATIENCE << team->losses))) {
    team->refuted = 0;
    bool grow = team->halvings &&
                (team->grow_next || !can_halve(facts.cores, team->halvings));
    begin(team, grow ? team->halvings - 1 : team->halvings + 1);
  }
}

static void judge_trial(struct adapt_team_model *team) {
  bool grew = team->tried_halvings < team->halvings;
  bool won = team->prompted
                 ? team->actual_ns <= team->usual_ns + team->usual_ns / 128
                 : team->actual_ns < team->usual_ns - team->usual_ns / 32;
  team->refuted |= 1U << (won ? team->halvings : team->tried_halvings);
  if (won)
    team->halvings = team->tried_halvings;
  team->losses = won ? 0 : (uint8_t)adapt_least(team->losses + 1U, 3);
  team->won = won;
  team->grow_next = grew == won;
  begin(team, team->halvings);
}

static void add_to_trial(struct adapt_team_model *team, uint64_t usual,
                         uint64_t actual) {
  team->usual_ns += usual;
  team->actual_ns += actual;
}

bool adapt_team_observe(struct adapt_team_model *team,
                        struct adapt_entry_facts facts,
                        struct adapt_scaling known, uint32_t usual_ns,
                        struct adapt_lesson lesson) {
  uint64_t usual = usual_ns;
  team->elapsed_ns += usual * lesson.entries;
  if (team->tried_halvings == team->halvings) {
    consider_trial(team, facts, known, lesson.entries);
    return false;
  }
  uint64_t modelled = best_ns(facts, known, team->tried_halvings);
  bool whole = adapt_needs_whole_team(facts, known, team->halvings);
  bool at_trial_size = !whole && lesson.version == ADAPT_PARALLEL;
  if (whole) {
    // Its noise would drown the rest, so only the resizing counts.
    uint64_t settled = best_ns(facts, known, team->halvings);
    uint64_t least = adapt_least(settled, modelled);
    add_to_trial(team, settled - least, modelled - least);
  } else if ((at_trial_size || modelled < usual - usual / 8) &&
             ++team->samples > WARM_UP_SAMPLES) {
    // A serial entry that would gain from the new size cannot show it yet.
    uint64_t actual =
        at_trial_size ? adapt_least(lesson.ns, 3 * usual) : modelled;
    add_to_trial(team, usual * lesson.entries, actual * lesson.entries);
  }
  if (team->elapsed_ns >= TRIAL_NS ||
      team->actual_ns > team->usual_ns + price(facts) ||
      (team->samples > CLEAR_SAMPLES &&
       team->actual_ns + price(facts) < team->usual_ns))
    judge_trial(team);
  return at_trial_size;
}
