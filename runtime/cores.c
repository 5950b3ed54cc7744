#include "runtime/cores.h"

#include "runtime/cgroup.h"
#include "runtime/clock.h"
#include "runtime/libomp.h"
#include "runtime/relaxed.h"

#include <dirent.h>
#include <sched.h>
#include <stdlib.h>

enum { QUOTA_EVERY_NS = 1000000000, THREADS_EVERY_NS = 50000000 };

// Racing threads at worst repeat a reading.
static _Atomic uint64_t mask_read, quota_read, threads_read;
static _Atomic uint32_t usable, quota, own_cores, threads_cores;
static _Atomic bool quota_binds;

static uint32_t cores_of_all_threads(cpu_set_t all) {
  DIR *threads = opendir("/proc/self/task");
  if (!threads)
    return (uint32_t)omp_get_num_procs();
  for (const struct dirent *thread; (thread = readdir(threads));) {
    cpu_set_t mask;
    if (!sched_getaffinity((pid_t)strtol(thread->d_name, NULL, 10), sizeof mask,
                           &mask))
      CPU_OR(&all, &all, &mask);
  }
  closedir(threads);
  return (uint32_t)CPU_COUNT(&all);
}

static uint32_t cores_in_masks(uint64_t now) {
  uint32_t at_start = (uint32_t)omp_get_num_procs();
  cpu_set_t mask;
  // When libomp pins threads, the caller's mask says nothing about the team's.
  if (omp_get_proc_bind() != omp_proc_bind_false ||
      sched_getaffinity(0, sizeof mask, &mask))
    return at_start;
  uint32_t own = (uint32_t)CPU_COUNT(&mask);
  bool changed = own != adapt_peek(&own_cores);
  adapt_poke(&own_cores, own);
  if (own >= at_start)
    return own;
  // The process has been confined, or the program pins each of its threads.
  if (changed || now - adapt_peek(&threads_read) > THREADS_EVERY_NS) {
    adapt_poke(&threads_cores, cores_of_all_threads(mask));
    adapt_poke(&threads_read, now);
  }
  uint32_t all = adapt_peek(&threads_cores);
  return all > own ? all : own;
}

__attribute__((cold)) static uint32_t read_cores(uint64_t now) {
  uint32_t allowed = adapt_peek(&quota);
  if (!allowed || now - adapt_peek(&quota_read) > QUOTA_EVERY_NS) {
    adapt_poke(&quota_read, now);
    adapt_poke(&quota, allowed = adapt_quota_cores(""));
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
