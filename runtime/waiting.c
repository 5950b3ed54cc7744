// A worker reads its block time when it starts to wait, and the primary
// thread's is copied to the team at each fork. A block time that the user chose
// stays.
#include "runtime/waiting.h"

#include "cost-model/crowding.h"
#include "runtime/clock.h"
#include "runtime/cores.h"
#include "runtime/libomp.h"
#include "runtime/region.h"

extern _Atomic uint32_t __adapt_crowded __attribute__((visibility("hidden")));

// Each thread that forks has a team of its own. The second model runs on CPU
// time.
static _Thread_local struct adapt_crowding_model models[2];

// A throttled process stands still, so wall time would measure the throttling.
static uint64_t quota_used(uint32_t cores) {
  static _Thread_local uint64_t tick, used;
  if (tick != adapt_coarse_now()) {
    tick = adapt_coarse_now();
    used = adapt_read_clock(CLOCK_PROCESS_CPUTIME_ID) / cores;
  }
  return used;
}

bool adapt_begin_crowding(uint32_t cores) {
  __adapt_crowded++;
  if (!adapt_settings.blocktime)
    return false;
  bool throttled = adapt_quota_binds();
  bool sleeps = adapt_should_sleep(&models[throttled],
                                   throttled ? quota_used(cores) : adapt_now());
  if (sleeps)
    kmp_set_blocktime(0);
  return sleeps;
}

void adapt_end_crowding(bool slept) {
  if (slept)
    kmp_set_blocktime(adapt_settings.blocktime);
  __adapt_crowded--;
}
