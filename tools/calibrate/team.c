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
  *end = nullptr;
}

void adapt_ask_for_team(uint32_t threads) {
  // libomp's usual value, but not its default on processors with two kinds of
  // core.
  enum { SPIN_MS = 200 };
  kmp_set_blocktime(SPIN_MS);
  omp_set_num_threads((int)threads);
}

uint32_t adapt_await_team(uint32_t cores, uint64_t deadline) {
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

// As in the runtime's counted entries, libomp neither divides the loop nor
// combines a reduction.
uint64_t adapt_count_share(const struct adapt_loop *loop, long iterations,
                           struct adapt_count *count) {
  adapt_kernel *serial = loop->serial;
  count->total = 0;
#pragma omp parallel firstprivate(serial, iterations, count)
  {
    long threads = omp_get_num_threads(), own = omp_get_thread_num();
    if (own == 0)
      adapt_resume_count(count);
    serial(iterations * own / threads, iterations * (own + 1) / threads);
    if (own == 0)
      adapt_pause_count(count);
  }
  return count->total;
}
