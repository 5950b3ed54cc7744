// Runs one entry of a parallel region in the version that the policy chooses.
#include "runtime/abi.h"
#include "runtime/clock.h"
#include "runtime/libomp.h"
#include "runtime/record.h"
#include "runtime/settings.h"
#include "runtime/site.h"

#include <pthread.h>

struct entry {
  const struct adapt_region *region;
  void **args;
  uint64_t work;
  int32_t threads, proc_bind;
};

static struct adapt_settings settings;
static uint32_t processors;
static _Atomic uint64_t random_state;

static void start(void) {
  settings = adapt_read_settings();
  processors = (uint32_t)omp_get_num_procs();
  random_state = adapt_now();
  pthread_atfork(NULL, NULL, adapt_sites_after_fork);
}

// The caller's stack might not hold what a worker's does.
static bool needs_worker_stack(const struct adapt_region *region) {
  return settings.worker_stack_set &&
         (region->effects & ADAPT_BIT(ADAPT_DEEP_STACK));
}

static uint64_t plain_limit(const struct adapt_region *region) {
  if (!region->serial || needs_worker_stack(region))
    return 0;
  if (settings.policy == ADAPT_POLICY_SERIAL)
    return UINT64_MAX;
  if (settings.policy == ADAPT_POLICY_AUTO)
    return region->bounded ? ADAPT_TINY_WORK : 1;
  return 0;
}

__attribute__((cold)) static void prepare(const struct adapt_region *region) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
  struct adapt_site *site = region->site;
  if (!adapt_start_record(&site->record, region, settings.policy))
    adapt_poke(&site->plain_below, plain_limit(region));
  atomic_store_explicit(&site->ready, true, memory_order_release);
}

static uint32_t random_bits(void) {
  uint64_t state =
      adapt_peek(&random_state) * 6364136223846793005U + 1442695040888963407U;
  adapt_poke(&random_state, state);
  return (uint32_t)(state >> 40);
}

// The size of the team that libomp would form, before limits on threads.
static uint32_t team_size(const struct entry *entry) {
  if (entry->threads == ADAPT_IF_FALSE ||
      omp_get_active_level() >= omp_get_max_active_levels())
    return 1;
  return (uint32_t)(entry->threads ? entry->threads : omp_get_max_threads());
}

static struct adapt_entry_facts facts_of(const struct entry *entry) {
  uint32_t team = team_size(entry);
  return (struct adapt_entry_facts){entry->work,
                                    team < processors ? team : processors,
                                    entry->region->bounded};
}

static struct adapt_choice untimed(enum adapt_version version,
                                   enum adapt_reason reason) {
  return (struct adapt_choice){version, reason, ADAPT_UNTIMED};
}

static struct adapt_choice choose_automatically(const struct entry *entry) {
  struct adapt_site *site = entry->region->site;
  if (entry->region->bounded && entry->work < ADAPT_TINY_WORK)
    return untimed(ADAPT_SERIAL, ADAPT_ESTIMATED_SMALL);
  struct adapt_choice choice =
      adapt_follow_plan(&site->lane[adapt_band_of(entry->work)]);
  if (choice.version == ADAPT_SERIAL && choice.timing != ADAPT_SAMPLED)
    return choice;
  if (team_size(entry) == 1)
    return untimed(ADAPT_SERIAL, ADAPT_TEAM_OF_ONE);
  return choice.timing == ADAPT_SAMPLED ? adapt_choose(site, facts_of(entry))
                                        : choice;
}

static struct adapt_choice choose(const struct entry *entry) {
  const struct adapt_region *region = entry->region;
  if (settings.policy == ADAPT_POLICY_OFF)
    return untimed(ADAPT_PARALLEL, ADAPT_SET_BY_POLICY);
  if (!region->serial)
    return untimed(ADAPT_PARALLEL, ADAPT_OBSTRUCTED);
  if (entry->threads == ADAPT_IF_FALSE)
    return untimed(ADAPT_SERIAL, ADAPT_TEAM_OF_ONE);
  if (needs_worker_stack(region))
    return untimed(ADAPT_PARALLEL, ADAPT_WORKER_STACK);
  if (settings.policy == ADAPT_POLICY_AUTO)
    return choose_automatically(entry);
  bool serial = settings.policy == ADAPT_POLICY_RANDOM
                    ? random_bits() & 1
                    : settings.policy == ADAPT_POLICY_SERIAL;
  return untimed(serial ? ADAPT_SERIAL : ADAPT_PARALLEL, ADAPT_SET_BY_POLICY);
}

static void run_as_stock(const struct entry *entry) {
  const struct adapt_region *region = entry->region;
  if (entry->threads || entry->proc_bind) {
    int32_t gtid = __kmpc_global_thread_num(region->ident);
    if (entry->threads == ADAPT_IF_FALSE) {
      int32_t tid = 0;
      __kmpc_serialized_parallel(region->ident, gtid);
      region->body(&gtid, &tid, entry->args);
      __kmpc_end_serialized_parallel(region->ident, gtid);
      return;
    }
    if (entry->threads)
      __kmpc_push_num_threads(region->ident, gtid, entry->threads);
    if (entry->proc_bind)
      __kmpc_push_proc_bind(region->ident, gtid, entry->proc_bind);
  }
  region->fork(entry->args);
}

static void run_version(const struct entry *entry, enum adapt_version version) {
  if (version == ADAPT_SERIAL)
    entry->region->serial(entry->args);
  else
    run_as_stock(entry);
}

__attribute__((noinline)) static void run_measured(const struct entry *entry,
                                                   struct adapt_choice choice) {
  struct adapt_site *site = entry->region->site;
  struct adapt_record *record = adapt_peek(&site->record);
  // Stock code whose `if` clause is false runs on one thread too.
  struct adapt_tally *tally =
      record
          ? adapt_count_entry(record, entry->work,
                              entry->threads == ADAPT_IF_FALSE ? ADAPT_SERIAL
                                                               : choice.version,
                              choice.reason)
          : NULL;
  uint64_t tick = choice.timing == ADAPT_WATCHED ? adapt_coarse_now() : 0;
  uint64_t start = choice.timing == ADAPT_SAMPLED || tally ? adapt_now() : 0;
  run_version(entry, choice.version);
  uint64_t ns = start ? adapt_now() - start : 0;
  if (tally)
    adapt_add_time(tally, ns);
  if (tick)
    ns = adapt_coarse_now() - tick;
  if (choice.timing == ADAPT_SAMPLED || (tick && ns))
    adapt_learn(site, facts_of(entry), choice, ns);
}

void __adapt_run(const struct adapt_region *region, void **args, uint64_t work,
                 int32_t threads, int32_t proc_bind) {
  struct adapt_site *site = region->site;
  if (!atomic_load_explicit(&site->ready, memory_order_acquire))
    prepare(region);
  struct entry entry = {region, args, work, threads, proc_bind};
  struct adapt_choice choice = choose(&entry);
  if (choice.timing == ADAPT_UNTIMED && !adapt_peek(&site->record))
    run_version(&entry, choice.version);
  else
    run_measured(&entry, choice);
}
