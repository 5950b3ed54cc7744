#include "runtime/cores.h"

#include "runtime/cgroup.h"
#include "runtime/clock.h"
#include "runtime/libomp.h"
#include "runtime/proc.h"
#include "runtime/relaxed.h"

#include <sched.h>

enum { QUOTA_EVERY_NS = 1000000000, THREADS_EVERY_NS = 50000000 };

// Racing threads at worst repeat a reading.
static _Atomic uint64_t mask_read, quota_read, threads_read, quota_group;
static _Atomic uint32_t usable, quota, own_cores, threads_cores;
static _Atomic bool quota_binds;

static void add_mask(int thread, void *cpus) {
  struct adapt_cpus mask = {0}, *all = cpus;
  sched_getaffinity(thread, sizeof mask, (cpu_set_t *)&mask);
  for (size_t i = 0; i < ADAPT_MOST_CPUS / 64; i++)
    all->word[i] |= mask.word[i];
}

static uint32_t cores_of_all_threads(void) {
  struct adapt_cpus all = {0};
  return adapt_visit_threads(add_mask, &all) ? adapt_count_cpus(&all)
                                             : (uint32_t)omp_get_num_procs();
}

static uint32_t cores_in_masks(uint64_t now) {
  uint32_t at_start = (uint32_t)omp_get_num_procs();
  // When libomp pins threads, the caller's mask says nothing about the team's.
  struct adapt_cpus mask = {0};
  if (omp_get_proc_bind() == omp_proc_bind_false)
    add_mask(0, &mask);
  uint32_t own = adapt_count_cpus(&mask);
  if (!own)
    return at_start;
  bool changed = own != adapt_peek(&own_cores);
  adapt_poke(&own_cores, own);
  if (own >= at_start)
    return own;
  // The process has been confined, or the program pins each of its threads.
  if (changed || now - adapt_peek(&threads_read) > THREADS_EVERY_NS) {
    adapt_poke(&threads_cores, cores_of_all_threads());
    adapt_poke(&threads_read, now);
  }
  uint32_t all = adapt_peek(&threads_cores);
  return all > own ? all : own;
}

[[gnu::cold]] static uint32_t read_cores(uint64_t now) {
  uint32_t allowed = adapt_peek(&quota);
  if (!allowed || now - adapt_peek(&quota_read) > QUOTA_EVERY_NS) {
    adapt_poke(&quota_read, now);
    struct adapt_quota found = adapt_read_quota("");
    adapt_poke(&quota, allowed = found.cores);
    adapt_poke(&quota_group, found.group);
  }
  uint32_t cores = cores_in_masks(now);
  adapt_poke(&quota_binds, allowed < cores);
  adapt_poke(&usable, cores = cores < allowed ? cores : allowed);
  adapt_poke(&mask_read, now);
  return cores;
}

uint32_t adapt_usable_cores(bool fresh) {
  uint64_t now = adapt_coarse_now();
  uint32_t cores = adapt_peek(&usable);
  return (fresh && cores > 1) || !cores || now != adapt_peek(&mask_read)
             ? read_cores(now)
             : cores;
}

bool adapt_quota_binds(void) { return adapt_peek(&quota_binds); }

static void add_places(struct adapt_cpus *cpus) {
  for (int place = 0; place < omp_get_num_places(); place++) {
    int count = omp_get_place_num_procs(place), numbers[count + 1];
    omp_get_place_proc_ids(place, numbers);
    for (const int *cpu = numbers; cpu < numbers + count; cpu++)
      if (*cpu < ADAPT_MOST_CPUS)
        cpus->word[*cpu / 64] |= (uint64_t)1 << *cpu % 64;
  }
}

void adapt_describe_cores(struct adapt_claim *claim) {
  claim->quota = adapt_peek(&quota);
  claim->quota_group = adapt_peek(&quota_group);
  claim->cpus = (struct adapt_cpus){0};
  add_mask(0, &claim->cpus);
  if (omp_get_proc_bind() != omp_proc_bind_false)
    add_places(&claim->cpus);
  else if (adapt_count_cpus(&claim->cpus) < adapt_peek(&usable))
    adapt_visit_threads(add_mask, &claim->cpus);
}
