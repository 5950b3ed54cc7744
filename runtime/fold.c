#include "runtime/fold.h"

#include "cost-model/partition.h"
#include "runtime/libomp.h"
#include "runtime/team.h"

#include <stdatomic.h>
#include <string.h>

static void start_fiber(void) {
  struct adapt_logical *self = __adapt_logical;
  adapt_run_body(self);
  for (;;)
    adapt_pass_turn(self);
}

static uint32_t placed(const struct adapt_team *team, uint32_t real,
                       uint32_t worker, uint32_t turn) {
  return real == 1 ? turn
                   : adapt_placed_thread(team->size, real, worker, turn,
                                         team->interleaved);
}

static void run_ring(struct adapt_logical *leader, uint32_t real,
                     uint32_t worker) {
  struct adapt_team *team = leader->team;
  struct adapt_logical *last = leader;
  for (uint32_t turn = 1, number;
       (number = placed(team, real, worker, turn)) < team->size; turn++) {
    last = last->next = adapt_logical_on_stack(team, number);
    adapt_set_up_logical(last, team, number, leader->gtid, false);
    last->fiber = adapt_new_fiber(last, start_fiber);
  }
  last->next = leader;
  adapt_run_body(leader);
  adapt_pass_turn(leader);
}

static void run_unless_begun(struct adapt_logical *self, uint32_t number) {
  _Atomic bool *begun = self->team->begun;
  if (begun && (begun[number] || atomic_exchange(&begun[number], true)))
    return;
  self->number = (int32_t)number;
  // Programs seed generators with the address of a private variable.
  char offset[16 * number + 1];
  __asm__ volatile("" : : "r"(offset));
  adapt_run_body(self);
}

static void run_in_turn(struct adapt_logical *self, uint32_t real,
                        uint32_t worker) {
  struct adapt_team *team = self->team;
  adapt_run_body(self);
  self->leads = false;
  for (uint32_t turn = 1, number;
       (number = placed(team, real, worker, turn)) < team->size; turn++)
    run_unless_begun(self, number);
  // Interleaved, the leaders are the first `real` threads.
  if (team->begun)
    for (uint32_t number = real; number < team->size; number++)
      run_unless_begun(self, number);
}

static void run_worker(struct adapt_team *team, int32_t gtid, uint32_t real,
                       uint32_t worker) {
  struct adapt_logical leader;
  adapt_set_up_logical(&leader, team, placed(team, real, worker, 0), gtid,
                       true);
  struct adapt_logical *outer = __adapt_logical;
  __adapt_logical = &leader;
  adapt_set_counting(&leader, true);
  (team->stacks ? run_ring : run_in_turn)(&leader, real, worker);
  adapt_set_counting(&leader, false);
  __adapt_logical = outer;
}

// libomp may have given fewer threads than it was asked for.
static void start_worker(int32_t *gtid, int32_t *worker, void *team) {
  (void)worker;
  run_worker(team, *gtid, (uint32_t)omp_get_num_threads(),
             (uint32_t)omp_get_thread_num());
}

bool adapt_fold(const struct adapt_region *region, void **args,
                struct adapt_folding how) {
  int32_t gtid = __kmpc_global_thread_num(region->ident);
  void *partials[how.logical];
  struct adapt_team team = {
      .region = region,
      .args = args,
      .size = how.logical,
      .forked = how.real > 1,
      .interleaved = how.long_entry,
      .parent = __adapt_logical,
      .stacks = how.waits ? adapt_borrow_stacks(gtid, how.logical) : nullptr,
      .partials = partials,
      .combining = PTHREAD_MUTEX_INITIALIZER,
      .count = how.count,
      .primary = gtid,
  };
  if (how.waits && !team.stacks)
    return false;
  if (team.forked) {
    _Atomic bool begun[how.logical];
    memset((void *)begun, 0, sizeof begun);
    team.begun = how.long_entry ? begun : nullptr;
    adapt_push_clauses(region, (int32_t)how.real, how.proc_bind);
    __kmpc_fork_call(region->ident, 1, start_worker, &team);
  } else {
    run_worker(&team, gtid, 1, 0);
  }
  if (team.stacks)
    adapt_return_stacks(gtid, team.stacks);
  return true;
}
