// A worker reads its block time when it starts to wait, and the primary
// thread's is copied to the team at each fork. A block time that the user chose
// stays.
#include "runtime/waiting.h"

#include "cost-model/crowding.h"
#include "runtime/clock.h"
#include "runtime/libomp.h"
#include "runtime/region.h"

extern _Atomic uint32_t __adapt_crowded __attribute__((visibility("hidden")));

// Each thread that forks has a team of its own.
static _Thread_local struct adapt_crowding_model model;

bool adapt_begin_crowding(uint32_t cores) {
  __adapt_crowded++;
  if (!adapt_settings.blocktime)
    return false;
  uint64_t now = adapt_now();
  if (adapt_window_is_over(&model, now))
    adapt_close_window(
        &model, (struct adapt_crowding_clocks){
                    now, adapt_read_clock(CLOCK_PROCESS_CPUTIME_ID) / cores});
  bool sleeps = adapt_should_sleep(&model);
  if (sleeps)
    kmp_set_blocktime(0);
  return sleeps;
}

void adapt_end_crowding(bool slept) {
  if (slept)
    kmp_set_blocktime(adapt_settings.blocktime);
  __adapt_crowded--;
}
