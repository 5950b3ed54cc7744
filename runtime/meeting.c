#include "runtime/meeting.h"

#include "runtime/clock.h"
#include "runtime/kernel.h"
#include "runtime/libomp.h"
#include "runtime/waiting.h"

#include <sched.h>

enum { LINE_BYTES = 64, CORES = 256, SPIN_NS = 20000000, NAP_NS = 200000 };

struct meeting {
  _Atomic uint32_t arrived;
  _Atomic uint32_t ended; // the latest barrier that was ours
  const struct adapt_entry *entry;
  // By the parity of a barrier. Each is written before the barrier before it.
  _Atomic bool ours[2];
  // The threads that were last seen on each core.
  alignas(LINE_BYTES) _Atomic uint16_t guests[CORES];
};

static thread_local struct member {
  struct meeting *meeting;
  uint32_t size, barriers;
  int level;
  bool leads;
  _Atomic uint16_t *core; // among the guests
} self;

bool adapt_can_meet(const struct adapt_region *region) {
  adapt_effects effects = adapt_peek(&region->site->effects);
  return effects & ADAPT_BIT(ADAPT_BARRIER) &&
         !(effects & (ADAPT_UNSEEN | ADAPT_BIT(ADAPT_RUNTIME_CALL) |
                      ADAPT_BIT(ADAPT_ASSEMBLY) | ADAPT_BIT(ADAPT_NEEDS_TEAM) |
                      ADAPT_BIT(ADAPT_NESTS)));
}

static void start_member(int32_t *gtid, int32_t *number, void *state) {
  struct meeting *meeting = state;
  self = (struct member){meeting,  (uint32_t)omp_get_num_threads(),
                         0,        omp_get_level(),
                         !*number, nullptr};
  adapt_company();
  meeting->entry->region->body(gtid, number, meeting->entry->args);
  self.meeting = nullptr;
}

void adapt_run_with_meetings(const struct adapt_entry *entry) {
  struct meeting meeting = {.entry = entry};
  adapt_push_clauses(entry->region, entry->threads, entry->proc_bind);
  __kmpc_fork_call(entry->region->ident, 1, start_member, &meeting);
}

enum adapt_company adapt_company(void) {
  if (!self.meeting)
    return ADAPT_COMPANY_UNKNOWN;
  _Atomic uint16_t *core =
      &self.meeting->guests[(unsigned)sched_getcpu() % CORES];
  if (core != self.core) {
    if (self.core)
      --*self.core;
    ++*(self.core = core);
  }
  return adapt_peek(core) > 1 ? ADAPT_WITH_TEAM : ADAPT_WITHOUT_TEAM;
}

void adapt_meet(void *ident, int32_t gtid, bool ours_next) {
  // A member that calls exit() may go on into the regions of its handlers.
  struct meeting *meeting =
      self.meeting && omp_get_level() == self.level ? self.meeting : nullptr;
  uint32_t barrier = meeting ? ++self.barriers : 0;
  _Atomic bool *next = meeting ? &meeting->ours[~barrier & 1] : nullptr;
  if (next && self.leads && adapt_peek(next) != ours_next)
    adapt_poke(next, ours_next);
  if (!meeting || !adapt_peek(&meeting->ours[barrier & 1])) {
    __kmpc_barrier(ident, gtid);
  } else if (++meeting->arrived == self.size) {
    adapt_company();
    adapt_poke(&meeting->arrived, 0);
    meeting->ended = barrier;
  } else {
    for (uint64_t start = adapt_coarse_now(); meeting->ended != barrier;)
      adapt_coarse_now() - start < SPIN_NS ? adapt_poll() : adapt_nap(NAP_NS);
  }
}
