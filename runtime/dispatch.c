// Chooses how to run each entry of a parallel region, and measures the result.
#include "cost-model/share/stance.h"
#include "runtime/clock.h"
#include "runtime/cores.h"
#include "runtime/entry.h"
#include "runtime/libomp.h"
#include "runtime/long_entry.h"
#include "runtime/random.h"
#include "runtime/record.h"
#include "runtime/share.h"
#include "runtime/waiting.h"

struct decision {
  struct adapt_choice choice;
  struct adapt_team_plan team; // 0 threads to leave it as it is
  uint32_t cores;              // that the program's team could use
};

static struct decision untimed(uint32_t real, enum adapt_reason reason) {
  return (struct decision){.choice = {real == 1 ? ADAPT_SERIAL : ADAPT_PARALLEL,
                                      reason, ADAPT_UNTIMED},
                           .team.real = real};
}

static uint32_t cores_for(struct adapt_entry *entry, bool fresh) {
  uint32_t asked = adapt_request_of(entry).threads,
           usable = adapt_usable_cores(fresh);
  return asked < usable ? asked : usable;
}

static struct adapt_entry_facts facts_of(const struct adapt_entry *entry,
                                         uint32_t cores) {
  return (struct adapt_entry_facts){entry->work, adapt_short_team(cores),
                                    entry->region->bounded};
}

// Other processes are in the way, so the entry's time is no lesson for its
// site. Without one that has been timed like this, an entry of unknown size
// counts as coarse.
static void crowd(struct adapt_entry *entry, struct decision *made,
                  uint32_t granted) {
  struct adapt_lane *lane = adapt_lane_of(entry);
  uint64_t ns = adapt_peek(&lane->crowded_ns);
  if (!ns && entry->region->bounded)
    ns = 1 + entry->work / ADAPT_WORK_PER_NS / granted;
  if ((!ns || ns >= ADAPT_LASTING_NS) && adapt_can_regroup(entry)) {
    made->team.supervised = true;
  } else if ((!ns || ns >= ADAPT_COARSE_STEP_NS) &&
             !(adapt_region_has(entry->region, ADAPT_BARRIER) ||
               adapt_region_has(entry->region, ADAPT_TAKES_TURNS))) {
    made->team = (struct adapt_team_plan){made->cores, true, true, false};
  } else {
    made->team.real = made->cores = granted;
    if (granted > 1) {
      made->team.real =
          made->team.long_entry ? granted : adapt_short_team(granted);
      made->choice.reason = ADAPT_CORES_SHARED;
      return;
    }
  }
  enum { SHORT_NS = 4000, SHORT_MASK = 15 };
  static _Thread_local uint32_t entries;
  made->choice = (struct adapt_choice){
      made->team.real > 1, ADAPT_CORES_SHARED,
      ns && ns < SHORT_NS && ++entries & SHORT_MASK ? ADAPT_UNTIMED
                                                    : ADAPT_CROWDED};
}

// For an entry that would run in parallel on a machine of its own.
static void share_cores(struct adapt_entry *entry, struct decision *made,
                        uint32_t expected_ns) {
  struct adapt_demand demand = {made->cores, expected_ns, false, false};
  uint32_t granted = adapt_claim_cores(demand).cores;
  if (granted < made->cores)
    adapt_park_workers(entry->region->ident, granted);
  if (!granted)
    granted = adapt_await_turn(demand).cores;
  if (granted < made->cores)
    crowd(entry, made, granted);
  else if (!expected_ns || expected_ns >= ADAPT_LASTING_NS)
    made->team.supervised = adapt_can_regroup(entry);
}

static struct decision decide_automatically(struct adapt_entry *entry) {
  const struct adapt_region *region = entry->region;
  // The estimate is of one thread's work, which each logical thread may repeat.
  if (region->bounded && entry->work < ADAPT_TINY_WORK &&
      entry->way == ADAPT_BY_CLONE)
    return untimed(1, ADAPT_ESTIMATED_SMALL);
  struct adapt_lane *lane = adapt_lane_of(entry);
  struct decision made = {.choice = adapt_follow_plan(lane), .team.real = 1};
  if (made.choice.version == ADAPT_SERIAL &&
      made.choice.timing != ADAPT_SAMPLED)
    return made;
  if (adapt_request_of(entry).threads == 1)
    return untimed(1, ADAPT_TEAM_OF_ONE);
  uint32_t expected_ns = adapt_peek(&lane->ns);
  made.team.long_entry = adapt_is_long_entry(expected_ns);
  made.cores =
      cores_for(entry, made.team.long_entry && !adapt_peek(&lane->crowded_ns));
  if (made.cores == 1)
    return untimed(1, ADAPT_ONE_CORE);
  if (made.choice.timing == ADAPT_SAMPLED)
    made.choice = adapt_choose(region->site, facts_of(entry, made.cores));
  if (made.choice.version == ADAPT_SERIAL)
    return made;
  made.team.real =
      made.team.long_entry ? made.cores : adapt_short_team(made.cores);
  if (entry->request.outermost)
    share_cores(entry, &made, expected_ns);
  return made;
}

static struct decision decide(struct adapt_entry *entry) {
  enum adapt_policy policy = adapt_settings.policy;
  if (entry->way == ADAPT_AS_STOCK)
    return untimed(0, policy == ADAPT_POLICY_OFF ? ADAPT_SET_BY_POLICY
                                                 : ADAPT_OBSTRUCTED);
  if (entry->way == ADAPT_BY_FOLDING) {
    if (!adapt_can_fold(entry))
      return untimed(0, ADAPT_UNKNOWN_TEAM);
  } else if (adapt_region_has(entry->region, ADAPT_DEEP_STACK) &&
             adapt_request_of(entry).threads > 1) {
    // A smaller team would move a worker's iterations to the caller.
    if (adapt_needs_worker_stack(entry->region))
      return untimed(0, ADAPT_WORKER_STACK);
    // In a team of one, tasks nest instead of queueing.
    if (adapt_region_has(entry->region, ADAPT_NEEDS_TEAM)) {
      uint32_t cores = cores_for(entry, true);
      return untimed(cores < 2 ? 2 : cores, ADAPT_WORKER_STACK);
    }
  }
  if (entry->threads == ADAPT_IF_FALSE)
    return untimed(1, ADAPT_TEAM_OF_ONE);
  if (policy == ADAPT_POLICY_AUTO)
    return decide_automatically(entry);
  uint32_t real = 1, bits = adapt_random_bits();
  if (policy == ADAPT_POLICY_PARALLEL)
    real = cores_for(entry, true);
  else if (policy == ADAPT_POLICY_RANDOM && (bits & 1))
    real += (bits >> 2) % adapt_request_of(entry).threads;
  struct decision made = untimed(real, ADAPT_SET_BY_POLICY);
  made.team.long_entry = policy == ADAPT_POLICY_RANDOM && (bits & 2);
  made.team.supervised =
      made.team.long_entry && bits >> 23 && adapt_can_regroup(entry);
  return made;
}

// Returns the most real threads that the entry had.
static uint32_t carry_out(struct adapt_entry *entry,
                          const struct decision *made) {
  if (made->team.real > 1)
    return adapt_run_in_parallel(entry, made->team);
  (made->team.real ? adapt_run_serially : adapt_run_fixed)(entry);
  return made->team.real ? 1 : entry->request.threads;
}

__attribute__((noinline)) static void measure(struct adapt_entry *entry,
                                              const struct decision *made) {
  struct adapt_site *site = entry->region->site;
  struct adapt_choice choice = made->choice;
  struct adapt_record *record = adapt_peek(&site->record);
  bool parallel = made->team.real ? made->team.real > 1
                                  : adapt_request_of(entry).threads > 1;
  struct adapt_tally *tally =
      record ? adapt_count_entry(record, entry->work, parallel, choice.reason)
             : NULL;
  uint64_t tick = choice.timing == ADAPT_WATCHED ? adapt_coarse_now() : 0;
  uint64_t start = choice.timing >= ADAPT_SAMPLED || tally ? adapt_now() : 0;
  uint32_t real = carry_out(entry, made);
  uint64_t ns = start ? adapt_now() - start : 0;
  if (record)
    adapt_note_threads(record, real);
  if (tally)
    adapt_add_time(tally, ns);
  if (choice.timing == ADAPT_CROWDED)
    adapt_poke(&adapt_lane_of(entry)->crowded_ns, adapt_saturate(ns));
  if (tick)
    ns = adapt_coarse_now() - tick;
  if (choice.timing == ADAPT_SAMPLED || (tick && ns)) {
    uint32_t cores = made->cores ? made->cores : cores_for(entry, false);
    adapt_learn(site, facts_of(entry, cores), choice, ns,
                made->team.long_entry ? 0 : cores);
  }
}

void __adapt_run(const struct adapt_region *region, void **args, uint64_t work,
                 int32_t threads, int32_t proc_bind) {
  struct adapt_site *site = region->site;
  enum adapt_way way = atomic_load_explicit(&site->way, memory_order_acquire);
  if (way == ADAPT_UNPREPARED)
    way = adapt_prepare_region(region);
  if (way == ADAPT_IF_DYNAMIC)
    way = omp_get_dynamic() ? ADAPT_BY_TEAM : ADAPT_AS_STOCK;
  struct adapt_entry entry = {region,    args, work,      threads,
                              proc_bind, way,  {0, false}};
  struct decision made = decide(&entry);
  if (made.choice.timing == ADAPT_UNTIMED && !adapt_peek(&site->record))
    carry_out(&entry, &made);
  else
    measure(&entry, &made);
}
