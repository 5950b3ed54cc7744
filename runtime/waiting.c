// A worker reads its block time when it starts to wait, and the primary
// thread's is copied to the team at each fork. So one that spins can be stopped
// only by another fork, at the old size: those that a smaller team leaves out
// spin on in libomp's pool.
#include "runtime/waiting.h"

#include "runtime/clock.h"
#include "runtime/kernel.h"
#include "runtime/libomp.h"
#include "runtime/meeting.h"

#include <limits.h>
#include <sched.h>

extern void (*_Atomic __adapt_poll)(void) __attribute__((visibility("hidden")));

// The largest team since this thread's workers last slept.
static thread_local uint32_t spinning;
static thread_local bool has_had_team;

// Returns the block time to restore, or 0. Under OMP_WAIT_POLICY=active libomp
// never looks at it.
static int stop_spinning(void) {
  int blocktime = kmp_get_blocktime();
  if (!blocktime || blocktime == INT_MAX)
    return 0;
  kmp_set_blocktime(0);
  return blocktime;
}

int adapt_begin_team(uint32_t size, bool sleeps) {
  // A block time that the user chose stays.
  sleeps &= adapt_settings.blocktime != 0;
  // Once threads outnumber cores, libomp reports a block time that was never
  // set as 0, and goes on spinning for the default.
  if (!has_had_team && size > 1 && adapt_settings.blocktime)
    adapt_end_team(kmp_get_blocktime());
  has_had_team |= size > 1;
  if (size >= spinning)
    spinning = sleeps ? 0 : size;
  return sleeps ? stop_spinning() : 0;
}

void adapt_end_team(int blocktime) {
  if (blocktime)
    kmp_set_blocktime(blocktime);
}

static void do_nothing(int32_t *gtid, int32_t *number, void *unused) {
  (void)gtid, (void)number, (void)unused;
}

static void fork_idly(void *ident, uint32_t threads) {
  __kmpc_push_num_threads(ident, __kmpc_global_thread_num(ident),
                          (int32_t)threads);
  __kmpc_fork_call(ident, 1, do_nothing, nullptr);
}

void adapt_start_workers(void *ident, uint32_t threads) {
  if (has_had_team)
    return;
  adapt_begin_team(threads, false);
  fork_idly(ident, threads);
}

void adapt_park_workers(void *ident, uint32_t cores) {
  if (spinning <= cores || spinning < 2)
    return;
  int blocktime = stop_spinning();
  if (blocktime)
    fork_idly(ident, spinning);
  adapt_end_team(blocktime);
  spinning = 0;
}

static void yield_at_once(void) { sched_yield(); }

// How long the thread has been calling this, with no gap longer than `gap_ns`.
static uint64_t waited_ns(uint64_t gap_ns) {
  static thread_local uint64_t began, polled;
  uint64_t now = adapt_now();
  if (now - polled > gap_ns)
    began = now;
  polled = now;
  return now - began;
}

// While the team is thought to have its cores. Two threads that spin on one
// might never get far enough to find otherwise. A nap, unlike a yield, ends on
// an idle core if there is one.
static void nap_when_stuck(void) {
  enum { TURNS = 512, GAP_NS = 50000, PATIENCE_NS = 1000000 };
  static thread_local uint32_t turns;
  if (++turns % TURNS == 0 &&
      (adapt_company() == ADAPT_WITH_TEAM || waited_ns(GAP_NS) > PATIENCE_NS))
    adapt_nap(1);
}

// A yield to another process costs a time slice, and most waits are short.
static void yield_after_a_while(void) {
  enum { GAP_NS = 1000 };
  static const uint32_t patience_ns[] = {[ADAPT_COMPANY_UNKNOWN] = 3000,
                                         [ADAPT_WITH_TEAM] = 0,
                                         [ADAPT_WITHOUT_TEAM] = 200000};
  if (waited_ns(GAP_NS) >= patience_ns[adapt_company()])
    sched_yield();
}

// Workers read what lies beside the hook, so it is written only to change it.
void adapt_set_polling(bool crowded, bool oversubscribed) {
  void (*poll)(void) = oversubscribed ? yield_at_once
                       : crowded      ? yield_after_a_while
                                      : nap_when_stuck;
  if (adapt_peek(&__adapt_poll) != poll)
    adapt_poke(&__adapt_poll, poll);
}

void adapt_poll(void) { adapt_peek (&__adapt_poll)(); }
