// Chooses how to run each entry of a parallel region, and measures the result.
#include "cost-model/share/stance.h"
#include "runtime/clock.h"
#include "runtime/counted_entry.h"
#include "runtime/entry.h"
#include "runtime/libomp.h"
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

static bool synchronises(const struct adapt_region *region) {
  return adapt_region_has(region, ADAPT_BARRIER) ||
         adapt_region_has(region, ADAPT_TAKES_TURNS);
}

// Other processes are in the way. Only a smaller team that has its cores is
// still a lesson for the site.
static void make_room(struct adapt_entry *entry, struct decision *made,
                      uint32_t granted) {
  enum { SHORT_NS = 100000, SHORT_MASK = 15 };
  static thread_local uint32_t entries;
  uint64_t ns = adapt_peek(&adapt_lane_of(entry)->crowded_cpu_ns);
  if (!ns && entry->region->bounded)
    ns = 1 + entry->work / ADAPT_WORK_PER_NS;
  ns = (ns + granted - 1) / granted;
  bool waits = synchronises(entry->region);
  made->choice.reason = ADAPT_CORES_SHARED;
  if (adapt_keeps_team(ns, waits)) {
    made->team =
        (struct adapt_team_plan){made->cores, true, true, waits, nullptr};
  } else {
    made->cores = granted;
    made->team.real =
        adapt_threads_for(&adapt_learner, adapt_lane_of(entry), granted);
    if (granted > 1)
      return;
  }
  made->choice.version = made->team.real > 1;
  made->choice.timing = ns && ns < SHORT_NS && ++entries & SHORT_MASK
                            ? ADAPT_UNTIMED
                            : ADAPT_CROWDED;
}

// For an entry that would run in parallel on a machine of its own.
static void share_cores(struct adapt_entry *entry, struct decision *made,
                        uint32_t expected_ns) {
  // Pinned teams that folded would all keep the first of their places.
  bool pinned = adapt_settings.bound && adapt_has_rivals();
  struct adapt_core_demand demand = {.cores = made->cores,
                                     .expected_ns = expected_ns};
  struct adapt_grant grant = {.cores = made->cores};
  if (!pinned || made->cores < entry->request.threads)
    grant = adapt_claim_cores(demand);
  if (grant.cores < made->cores)
    adapt_park_workers(entry->region->ident, grant.cores);
  if (!grant.cores)
    grant = adapt_await_turn(demand);
  if (pinned)
    *made =
        (struct decision){{ADAPT_PARALLEL, ADAPT_CORES_SHARED, ADAPT_UNTIMED},
                          {made->cores, true, true, true, nullptr},
                          made->cores};
  else if (grant.cores < made->cores)
    make_room(entry, made, grant.cores);
  else if (synchronises(entry->region))
    made->team.supervised = adapt_keeps_team(expected_ns, true);
}

static struct decision decide_automatically(struct adapt_entry *entry) {
  const struct adapt_region *region = entry->region;
  // The estimate is of one thread's work, which each logical thread may repeat.
  if (region->bounded && entry->work < ADAPT_TINY_WORK &&
      entry->way == ADAPT_BY_CLONE)
    return untimed(1, ADAPT_ESTIMATED_SMALL);
  struct adapt_lane *lane = adapt_lane_of(entry);
  struct decision made = {.choice = adapt_follow_plan(&adapt_learner, lane),
                          .team.real = 1};
  if (made.choice.version == ADAPT_SERIAL &&
      made.choice.timing != ADAPT_SAMPLED)
    return made;
  if (adapt_request_of(entry).threads == 1)
    return untimed(1, ADAPT_TEAM_OF_ONE);
  uint32_t expected_ns = adapt_peek(&lane->ns);
  made.team.long_entry = adapt_is_long_entry(expected_ns);
  made.cores = adapt_cores_for(entry, made.team.long_entry &&
                                          !adapt_peek(&lane->crowded_cpu_ns));
  if (made.cores == 1)
    return untimed(1, ADAPT_ONE_CORE);
  if (made.choice.timing == ADAPT_SAMPLED)
    made.choice = adapt_choose(&adapt_learner, region->site,
                               adapt_facts_of(region, entry->work, made.cores));
  if (made.choice.version == ADAPT_SERIAL)
    return made;
  made.team.real = adapt_threads_for(&adapt_learner, lane, made.cores);
  if (entry->request.outermost)
    share_cores(entry, &made, expected_ns);
  return made;
}

static struct decision decide_as_published(struct adapt_entry *entry) {
  const struct adapt_region *region = entry->region;
  if (adapt_request_of(entry).threads == 1)
    return untimed(1, ADAPT_TEAM_OF_ONE);
  struct decision made = {.cores = adapt_cores_for(entry, false)};
  if (made.cores == 1)
    return untimed(1, ADAPT_ONE_CORE);
  made.choice = adapt_choose(&adapt_learner, region->site,
                             adapt_facts_of(region, entry->work, made.cores));
  made.team.real = made.choice.version == ADAPT_SERIAL ? 1 : made.cores;
  // Or the first region would be judged by the time to create the threads.
  if (made.choice.reason == ADAPT_ON_TRIAL && entry->request.outermost)
    adapt_start_workers(region->ident, made.cores);
  if (adapt_is_always_serial(region->site->lane) &&
      entry->way == ADAPT_BY_CLONE)
    adapt_run_plainly_below(region, UINT64_MAX);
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
      uint32_t cores = adapt_cores_for(entry, true);
      return untimed(cores < 2 ? 2 : cores, ADAPT_WORKER_STACK);
    }
  }
  if (entry->threads == ADAPT_IF_FALSE)
    return untimed(1, ADAPT_TEAM_OF_ONE);
  if (policy == ADAPT_POLICY_AUTO)
    return decide_automatically(entry);
  if (adapt_stages_of(policy))
    return decide_as_published(entry);
  uint32_t real = 1, bits = adapt_random_bits();
  if (policy == ADAPT_POLICY_PARALLEL)
    real = adapt_cores_for(entry, true);
  else if (policy == ADAPT_POLICY_RANDOM && (bits & 1))
    real += (bits >> 2) % adapt_request_of(entry).threads;
  struct decision made = untimed(real, ADAPT_SET_BY_POLICY);
  made.team.long_entry = policy == ADAPT_POLICY_RANDOM && (bits & 2);
  made.team.supervised = made.team.long_entry && bits >> 23;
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

static bool is_parallel(struct adapt_entry *entry,
                        const struct decision *made) {
  return made->team.real ? made->team.real > 1
                         : adapt_request_of(entry).threads > 1;
}

static void learn(struct adapt_entry *entry, const struct decision *made,
                  struct adapt_lesson lesson) {
  uint32_t cores = made->cores ? made->cores : adapt_cores_for(entry, false);
  adapt_learn(&adapt_learner, entry->region->site,
              adapt_facts_of(entry->region, entry->work, cores), lesson);
}

[[gnu::noinline]] static void measure(struct adapt_entry *entry,
                                      const struct decision *made) {
  struct adapt_site *site = entry->region->site;
  struct adapt_choice choice = made->choice;
  struct adapt_record *record = adapt_peek(&site->record);
  bool parallel = is_parallel(entry, made);
  struct adapt_tally *tally =
      record ? adapt_count_entry(record, entry->work, parallel, choice.reason)
             : nullptr;
  struct adapt_lesson lesson = {.version = choice.version,
                                .timing = choice.timing};
  uint64_t start = choice.timing == ADAPT_SAMPLED || tally ? adapt_now() : 0;
  uint64_t cpu = choice.timing == ADAPT_CROWDED ? adapt_thread_time() : 0;
  if (choice.timing == ADAPT_COUNTED && parallel) {
    adapt_run_counted(entry, made->team, &lesson);
  } else {
    lesson.threads = carry_out(entry, made);
    lesson.ns = start ? adapt_now() - start : 0;
  }
  if (record)
    adapt_note_threads(record, lesson.threads);
  if (tally)
    adapt_add_time(record, tally, parallel, lesson.ns);
  if (choice.timing == ADAPT_CROWDED)
    adapt_poke(&adapt_lane_of(entry)->crowded_cpu_ns,
               adapt_saturate((adapt_thread_time() - cpu) * lesson.threads));
  if (choice.timing == ADAPT_SAMPLED || lesson.window.high)
    learn(entry, made, lesson);
}

[[gnu::noinline]] static void run_decided(const struct adapt_region *region,
                                          void **args, uint64_t work,
                                          int32_t threads, int32_t proc_bind) {
  struct adapt_site *site = region->site;
  enum adapt_way way = atomic_load_explicit(&site->way, memory_order_acquire);
  if (way == ADAPT_UNPREPARED)
    way = adapt_prepare_region(region, threads);
  if (way == ADAPT_IF_DYNAMIC)
    way = omp_get_dynamic() ? ADAPT_BY_TEAM : ADAPT_AS_STOCK;
  struct adapt_entry entry = {region,    args, work,      threads,
                              proc_bind, way,  {0, false}};
  struct decision made = decide(&entry);
  struct adapt_record *record = adapt_peek(&site->record);
  bool watched = made.choice.timing == ADAPT_WATCHED;
  uint64_t tick =
      watched || (record && !region->bounded) ? adapt_coarse_now() : 0;
  if ((watched || made.choice.timing == ADAPT_UNTIMED) &&
      (!record || (made.team.real == 1 && adapt_count_quietly(record, work))))
    carry_out(&entry, &made);
  else
    measure(&entry, &made);
  uint64_t passed = tick ? adapt_coarse_now() - tick : 0;
  if (passed && watched)
    learn(&entry, &made,
          (struct adapt_lesson){.version = ADAPT_SERIAL,
                                .timing = ADAPT_WATCHED,
                                .threads = 1,
                                .ns = passed});
  if (passed && record)
    adapt_add_ticks(record, work, is_parallel(&entry, &made), passed);
  if (adapt_peek(&adapt_long_claim) && entry.request.outermost)
    adapt_shorten_claim();
}

// The tiny entries that compiled code would run itself, were there no report.
void __adapt_run(const struct adapt_region *region, void **args, uint64_t work,
                 int32_t threads, int32_t proc_bind) {
  struct adapt_site *site = region->site;
  if ((threads < 0 ? 0 : work) <
          atomic_load_explicit(&site->counted_below, memory_order_acquire) &&
      adapt_count_quietly(adapt_peek(&site->record), work))
    region->serial(args);
  else
    run_decided(region, args, work, threads, proc_bind);
}
