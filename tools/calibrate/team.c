#include "tools/calibrate/team.h"

#include "cost-model/share/claims.h"
#include "runtime/clock.h"

#include <omp.h>
#include <sched.h>

static bool is_openmp_setting(const char *entry) {
  // This one only lets libomp start at all.
  static const char kept[] = "KMP_DUPLICATE_LIB_OK=";
  static const char *const prefixes[] = {"OMP_", "KMP_", "GOMP_", "LIBOMP_"};
  for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
    if (strncmp(entry, prefixes[i], strlen(prefixes[i])) == 0)
      return strncmp(entry, kept, strlen(kept)) != 0;
  return false;
}

void adapt_forget_openmp_settings(void) {
  char **end = environ;
  for (char **entry = environ; *entry; entry++)
    if (!is_openmp_setting(*entry))
      *end++ = *entry;
  *end = NULL;
}

uint32_t adapt_start_team(uint32_t threads, uint32_t cores, uint64_t deadline) {
  // libomp's usual value, but not its default on processors with two kinds of
  // core.
  enum { SPIN_MS = 200 };
  kmp_set_blocktime(SPIN_MS);
  omp_set_num_threads((int)threads);
  for (;;) {
    struct adapt_cpus used = {0};
    uint32_t started = 0;
#pragma omp parallel
    {
      unsigned cpu = (unsigned)sched_getcpu() % ADAPT_MOST_CPUS;
#pragma omp atomic
      used.word[cpu / 64] |= (uint64_t)1 << cpu % 64;
#pragma omp atomic
      started++;
    }
    if (adapt_count_cpus(&used) >= cores || adapt_now() >= deadline)
      return started;
  }
}

void adapt_empty_region(long begin, long end) {
  (void)begin, (void)end;
  // The optimiser deletes a region that has no effect.
#pragma omp parallel
  __asm__ volatile("" ::: "memory");
}

uint64_t adapt_count_entry(const struct adapt_loop *loop, long iterations,
                           struct adapt_count *count) {
  adapt_kernel *serial = loop->serial;
  count->total = 0;
#pragma omp parallel firstprivate(serial, iterations, count)
  {
    int threads = omp_get_num_threads();
    bool primary = omp_get_thread_num() == 0;
    if (primary)
      adapt_resume_count(count);
    // Asks libomp for a share as the loop itself would, but leaves out a
    // reduction, in which the primary thread waits.
#pragma omp for nowait
    for (int part = 0; part < threads; part++)
      serial(iterations * part / threads, iterations * (part + 1) / threads);
    if (primary)
      adapt_pause_count(count);
  }
  return count->total;
}
