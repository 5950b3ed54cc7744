#include "runtime/crowding.h"

#include "cost-model/share/stance.h"
#include "cost-model/window.h"
#include "runtime/clock.h"
#include "runtime/cores.h"
#include "runtime/libomp.h"
#include "runtime/meeting.h"
#include "runtime/share.h"
#include "runtime/waiting.h"

extern void (*_Atomic __adapt_barrier)(void *, int32_t)
    __attribute__((visibility("hidden")));

enum way { SPIN, SLEEP, TAKE_TURNS };

struct running {
  struct adapt_request request;
  struct adapt_core_demand demand; // for no cores until they have been counted
  int blocktime;                   // the program's; 0 until it is needed
  bool polls, crowded, owes_wait;
};

// Each thread that forks has a team of its own.
static thread_local struct primary {
  struct adapt_window_model window;
  struct adapt_grain grain;
  uint64_t tick;  // 0 while the team has its cores
  uint32_t steps; // since the tick
  enum way way;
  bool throttled;
  struct running *running;
} primary;

// The block time that threads are to take at their next barrier, plus 1; 0
// while no team lacks cores.
static _Atomic uint32_t barrier_blocktime;

static bool is_oversubscribed(const struct running *running) {
  return running->request.threads > running->demand.cores;
}

static bool is_shared(const struct running *running, struct adapt_grant grant) {
  return grant.cores < running->demand.cores || grant.rivals;
}

static void choose_way(const struct running *running, struct adapt_grant grant,
                       bool afresh) {
  // A throttled process stands still, so wall time would measure the
  // throttling.
  bool throttled =
      adapt_quota_binds() && is_oversubscribed(running) && !grant.rivals;
  uint64_t now = throttled ? adapt_read_clock(CLOCK_PROCESS_CPUTIME_ID) /
                                 running->demand.cores
                           : adapt_now();
  // Threads that sleep gather on one core. Short steps then run faster than
  // while spinning threads share one, but the kernel soon parts those, and they
  // run faster still. No window shows that. A team that is only too large needs
  // no sleep, since libomp's threads then yield while they wait.
  bool can_sleep = adapt_settings.blocktime &&
                   ((primary.grain.coarse && is_shared(running, grant)) ||
                    adapt_quota_binds());
  bool can_take_turns = grant.rivals && grant.rivals_fixed;
  bool sleeps = primary.grain.coarse && can_sleep;
  if (afresh || throttled != primary.throttled)
    adapt_assume_way(&primary.window, sleeps ? SLEEP : SPIN,
                     sleeps || grant.rivals == 1, now);
  primary.throttled = throttled;
  primary.way = adapt_choose_way(
      &primary.window,
      (struct adapt_window_facts){
          .now = now,
          .steps = primary.steps,
          .ways = 1 << SPIN | can_sleep << SLEEP | can_take_turns << TAKE_TURNS,
          .pausing = TAKE_TURNS,
          .invited = grant.invited,
          .pause_ns = can_take_turns ? grant.rivals * ADAPT_TURN_NS : 0});
}

// The first reading of the quota and the ledger takes about 0.4 ms, which a
// program that ends at once could not earn back.
static bool is_starting(void) {
  enum { START_NS = 1000000 };
  static _Atomic uint64_t began;
  static _Atomic bool over;
  if (adapt_peek(&over))
    return false;
  uint64_t now = adapt_now();
  if (!adapt_peek(&began))
    adapt_poke(&began, now);
  if (now - adapt_peek(&began) < START_NS)
    return true;
  adapt_poke(&over, true);
  return false;
}

// Counts an entry or a barrier. Returns whether the team has to wait for a
// turn.
static bool step(struct running *running) {
  if (!running->demand.cores) {
    uint32_t threads = running->request.threads;
    if (is_starting() && !running->polls &&
        threads <= (uint32_t)omp_get_num_procs())
      return false;
    running->demand.cores =
        (uint32_t)adapt_least(threads, adapt_usable_cores(false));
  }
  struct adapt_grant grant = {.cores = running->demand.cores};
  running->demand.waits = primary.way == TAKE_TURNS;
  running->demand.outnumbered = is_oversubscribed(running);
  if (running->request.outermost && grant.cores > 1)
    grant = adapt_claim_cores(running->demand);
  bool shared = is_shared(running, grant);
  running->crowded = shared || is_oversubscribed(running);
  if (running->request.outermost || running->crowded)
    adapt_set_polling(shared, is_oversubscribed(running));
  uint64_t tick = running->crowded ? adapt_coarse_now() : 0;
  primary.steps++;
  if (!tick)
    primary.way = SPIN;
  else if (tick != primary.tick)
    choose_way(running, grant,
               !primary.tick ||
                   (shared && adapt_observe_steps(&primary.grain, primary.steps,
                                                  tick - primary.tick)));
  if (tick != primary.tick)
    primary.steps = 0;
  primary.tick = tick;
  return !grant.cores;
}

// The workers have to be asleep while the primary thread waits for a turn, and
// they hear of that one barrier later. Returns whether they are to poll.
static bool lead_through_barrier(struct running *running) {
  running->demand.expected_ns = 0;
  if (running->owes_wait)
    adapt_await_turn(running->demand);
  bool was_crowded = running->crowded;
  running->owes_wait = step(running);
  if ((!was_crowded && !running->crowded) || !adapt_settings.blocktime)
    return false;
  if (!running->blocktime)
    running->blocktime = kmp_get_blocktime();
  if (!running->blocktime)
    return false;
  uint32_t blocktime = running->owes_wait || primary.way == SLEEP
                           ? 0
                           : (uint32_t)running->blocktime;
  if (adapt_peek(&barrier_blocktime) != blocktime + 1)
    adapt_poke(&barrier_blocktime, blocktime + 1);
  return running->crowded && blocktime;
}

static void barrier(void *ident, int32_t gtid) {
  bool polls = primary.running && lead_through_barrier(primary.running);
  uint32_t blocktime = adapt_peek(&barrier_blocktime);
  // Inside a team the setting ends with the team.
  if (blocktime && omp_in_parallel())
    kmp_set_blocktime((int)(blocktime - 1));
  adapt_meet(ident, gtid, polls);
}

void adapt_watch_barriers(void) {
  if (adapt_settings.policy == ADAPT_POLICY_OFF)
    return;
  adapt_poke(&__adapt_barrier, barrier);
}

void adapt_run_real_team(struct adapt_entry *entry) {
  struct adapt_request request = entry->request;
  struct adapt_lane *lane = adapt_lane_of(entry);
  struct running running = {
      .request = request,
      .demand = {.expected_ns = adapt_peek(&lane->crowded_wall_ns),
                 .fixed = true},
      .polls = adapt_region_has(entry->region, ADAPT_MAY_WAIT)};
  if (step(&running)) {
    adapt_park_workers(entry->region->ident, 0);
    adapt_await_turn(running.demand);
    primary.tick = adapt_coarse_now();
  }
  uint64_t start = primary.tick;
  struct running *outer = primary.running;
  primary.running = request.outermost ? &running : outer;
  int blocktime = adapt_begin_team(request.outermost ? request.threads : 0,
                                   primary.way == SLEEP);
  running.blocktime = blocktime;
  if (request.outermost && adapt_can_meet(entry->region))
    adapt_run_with_meetings(entry);
  else
    adapt_run_on_team(entry->region, entry->args, entry->threads,
                      entry->proc_bind);
  adapt_end_team(blocktime);
  primary.running = outer;
  if (request.outermost && adapt_peek(&barrier_blocktime))
    adapt_poke(&barrier_blocktime, 0);
  uint64_t ns = start ? adapt_coarse_now() - start : 0;
  if (ns != adapt_peek(&lane->crowded_wall_ns))
    adapt_poke(&lane->crowded_wall_ns, (uint32_t)adapt_least(ns, UINT32_MAX));
}
