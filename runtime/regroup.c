#include "runtime/regroup.h"

#include "cost-model/partition.h"
#include "runtime/libomp.h"
#include "runtime/relaxed.h"
#include "runtime/team.h"
#include "runtime/waiting.h"

struct elastic_team {
  struct adapt_team team;
  struct adapt_supervisor *supervisor;
  struct adapt_logical *first;
  struct adapt_grouping now, next;
  int32_t proc_bind;
  bool finished;
  // The barrier of this fork after which to leave. A slow leader may still be
  // leaving an earlier one when it is set.
  _Atomic uint64_t last_barrier;
};

static struct elastic_team *team_of(const struct adapt_logical *self) {
  return (struct elastic_team *)self->team;
}

static bool wants_change(struct elastic_team *elastic, uintptr_t place,
                         bool is_loop) {
  elastic->next =
      elastic->supervisor->review(elastic->supervisor, place, is_loop);
  return elastic->next.real != elastic->now.real ||
         elastic->next.sleeps != elastic->now.sleeps;
}

void adapt_unfold_before_loop(struct adapt_logical *first, uintptr_t address) {
  first->after_barrier = false;
  if (wants_change(team_of(first), address, true) && !first->team->forked)
    adapt_switch_fiber(&first->fiber, first->home);
}

void adapt_meet_and_regroup(struct adapt_logical *leader, void *ident,
                            uintptr_t address) {
  struct elastic_team *elastic = team_of(leader);
  uint64_t barrier = ++leader->barriers;
  leader->after_barrier = leader == elastic->first;
  if (leader->after_barrier && wants_change(elastic, address, false))
    adapt_poke(&elastic->last_barrier, barrier);
  if (elastic->team.forked)
    __kmpc_barrier(ident, leader->gtid);
  if (adapt_peek(&elastic->last_barrier) == barrier)
    adapt_switch_fiber(&leader->fiber, leader->home);
}

// Not inlined, so that no thread-local address outlives the body. Only a leader
// gets its turn back.
[[gnu::noinline]] static void finish(struct adapt_logical *self) {
  adapt_pass_turn(self);
  if (self->number == 0)
    team_of(self)->finished = true;
  adapt_switch_fiber(&self->fiber, self->home);
}

static void start_fiber(void) {
  struct adapt_logical *self = __adapt_logical;
  adapt_run_body(self);
  finish(self);
}

static struct adapt_logical *member(struct elastic_team *elastic,
                                    uint32_t number) {
  return number ? adapt_logical_on_stack(&elastic->team, number)
                : elastic->first;
}

static void run_ring(struct elastic_team *elastic, int32_t gtid, uint32_t real,
                     uint32_t worker) {
  struct adapt_fiber home;
  struct adapt_logical *leader = nullptr, **link = &leader;
  for (uint32_t turn = 0, size = elastic->team.size, number;
       (number = adapt_placed_thread(size, real, worker, turn, true)) < size;
       turn++) {
    struct adapt_logical *next = *link = member(elastic, number);
    next->gtid = gtid;
    next->leads = !turn;
    next->barriers = 0;
    next->home = &home;
    link = &next->next;
  }
  __adapt_logical = *link = leader;
  if (leader)
    adapt_switch_fiber(&home, &leader->fiber);
  __adapt_logical = nullptr;
}

static void start_worker(int32_t *gtid, int32_t *worker, void *elastic) {
  run_ring(elastic, *gtid, (uint32_t)omp_get_num_threads(), (uint32_t)*worker);
}

static void drive(void) {
  struct elastic_team *elastic = team_of(__adapt_logical);
  const struct adapt_region *region = elastic->team.region;
  int32_t gtid = elastic->first->gtid;
  __adapt_logical = nullptr;
  while (!elastic->finished) {
    elastic->supervisor->prepare(elastic->supervisor, &elastic->next);
    elastic->now = elastic->next;
    elastic->team.forked = elastic->now.real > 1;
    adapt_poke(&elastic->last_barrier, 0);
    if (!elastic->team.forked) {
      run_ring(elastic, gtid, 1, 0);
      continue;
    }
    int blocktime = adapt_begin_team(elastic->now.real, elastic->now.sleeps);
    adapt_push_clauses(region, (int32_t)elastic->now.real, elastic->proc_bind);
    __kmpc_fork_call(region->ident, 1, start_worker, elastic);
    adapt_end_team(blocktime);
  }
  struct adapt_fiber never;
  adapt_switch_fiber(&never, &elastic->first->fiber);
}

bool adapt_fold_elastically(const struct adapt_region *region, void **args,
                            uint32_t logical, int32_t proc_bind,
                            struct adapt_supervisor *supervisor) {
  int32_t gtid = __kmpc_global_thread_num(region->ident);
  struct adapt_stacks *stacks = adapt_borrow_stacks(gtid, logical);
  if (!stacks)
    return false;
  void *partials[logical];
  struct adapt_logical first;
  struct elastic_team elastic = {
      .team = {.region = region,
               .args = args,
               .size = logical,
               .elastic = true,
               .stacks = stacks,
               .partials = partials,
               .combining = PTHREAD_MUTEX_INITIALIZER},
      .supervisor = supervisor,
      .first = &first,
      .next = supervisor->review(supervisor, 0, false),
      .proc_bind = proc_bind};
  for (uint32_t number = 0; number < logical; number++) {
    struct adapt_logical *next = member(&elastic, number);
    adapt_set_up_logical(next, &elastic.team, number, gtid, false);
    if (number)
      next->fiber = adapt_new_fiber(next, start_fiber);
  }
  struct adapt_fiber driver =
      adapt_new_fiber(adapt_stack_top(stacks, 0), drive);
  __adapt_logical = &first;
  adapt_switch_fiber(&first.fiber, &driver);
  adapt_run_body(&first);
  finish(&first);
  adapt_return_stacks(gtid, stacks);
  return true;
}
