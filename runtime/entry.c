#include "runtime/entry.h"

#include "runtime/crowding.h"
#include "runtime/fold.h"
#include "runtime/libomp.h"
#include "runtime/long_entry.h"
#include "runtime/waiting.h"
#include "runtime/weak.h"

// Threads that a smaller team leaves out go to libomp's pool. They come back in
// order, with their thread-local data, unless another thread's team has taken
// them meanwhile. So teams stop shrinking when that data is known to matter, or
// when it might and there is such another thread.
extern uint32_t __adapt_thread_data __attribute__((weak, visibility("hidden")));
static _Atomic bool has_thread_data, may_have_thread_data, has_other_teams;

static bool may_shrink(void) {
  return !adapt_peek(&has_thread_data) &&
         !(adapt_peek(&may_have_thread_data) && adapt_peek(&has_other_teams));
}

static void raise_flag(_Atomic bool *flag, bool condition) {
  if (condition && !adapt_peek(flag))
    adapt_poke(flag, true);
}

static void note_team(struct adapt_entry *entry) {
  raise_flag(&has_other_teams,
             !adapt_request_of(entry).outermost ||
                 __kmpc_global_thread_num(entry->region->ident) != 0);
}

static void run_as_stock(const struct adapt_entry *entry) {
  adapt_run_on_team(entry->region, entry->args, entry->threads,
                    entry->proc_bind);
}

static bool needs_fibers(const struct adapt_region *region, uint32_t logical) {
  return logical > 1 && (adapt_region_has(region, ADAPT_BARRIER) ||
                         adapt_needs_worker_stack(region) ||
                         (adapt_region_has(region, ADAPT_REDUCES) &&
                          logical >= ADAPT_TREE_TEAM));
}

static bool can_run_split(const struct adapt_region *region, uint32_t logical) {
  enum { MOST_STACK_BYTES = 32768 };
  return region->split &&
         logical <= MOST_STACK_BYTES / ADAPT_SPLIT_FRAME_BYTES &&
         !adapt_region_has(region, ADAPT_TEAM_IN_CALLEE) &&
         !adapt_region_has(region, ADAPT_NESTS) &&
         !adapt_region_has(region, ADAPT_DEEP_STACK);
}

bool adapt_can_fold(struct adapt_entry *entry) {
  const struct adapt_region *region = entry->region;
  struct adapt_request request = adapt_request_of(entry);
  return adapt_settings.teams_are_standard &&
         request.threads <= ADAPT_MOST_LOGICAL &&
         (adapt_settings.fibers_work ||
          !needs_fibers(region, request.threads)) &&
         adapt_request_is_exact(request, adapt_region_has(region, ADAPT_NESTS));
}

static void fold(struct adapt_entry *entry, struct adapt_team_plan plan) {
  uint32_t logical = adapt_request_of(entry).threads;
  if (!adapt_fold(entry->region, entry->args,
                  (struct adapt_folding){
                      logical, plan.real, needs_fibers(entry->region, logical),
                      plan.long_entry, entry->proc_bind, plan.count}))
    run_as_stock(entry);
}

void adapt_run_serially(struct adapt_entry *entry) {
  if (entry->way == ADAPT_BY_CLONE && entry->region->serial)
    entry->region->serial(entry->args);
  else if (entry->way == ADAPT_BY_CLONE)
    adapt_fold(entry->region, entry->args,
               (struct adapt_folding){.logical = 1, .real = 1});
  else if (entry->way == ADAPT_BY_FOLDING &&
           can_run_split(entry->region, entry->request.threads))
    entry->region->split(&entry->request.threads, entry->args);
  else if (entry->way == ADAPT_BY_FOLDING)
    fold(entry, (struct adapt_team_plan){.real = 1});
  else
    adapt_run_on_team(entry->region, entry->args, ADAPT_IF_FALSE, 0);
}

static bool folds_resizable(struct adapt_entry *entry) {
  return entry->way == ADAPT_BY_CLONE &&
         !adapt_region_has(entry->region, ADAPT_TAKES_TURNS) &&
         adapt_can_fold(entry);
}

static bool can_regroup(struct adapt_entry *entry) {
  return adapt_region_has(entry->region, ADAPT_BARRIER) &&
         !adapt_region_has(entry->region, ADAPT_NESTS) &&
         adapt_settings.fibers_work && !adapt_settings.memory_is_limited &&
         !adapt_settings.bound && may_shrink() &&
         (entry->way == ADAPT_BY_FOLDING || folds_resizable(entry));
}

static uint32_t run_team(struct adapt_entry *entry,
                         struct adapt_team_plan plan) {
  uint32_t asked = entry->request.threads;
  plan.supervised &= entry->request.outermost;
  uint32_t most = plan.supervised && can_regroup(entry)
                      ? adapt_run_supervised(entry, plan.real)
                      : 0;
  if (most)
    return most;
  if (plan.supervised && plan.real == asked) {
    adapt_run_real_team(entry);
    return asked;
  }
  plan.real = plan.real < asked && may_shrink() ? plan.real : asked;
  // The kernel would have balanced the stock team's threads over the cores; a
  // long entry of a resizable region is folded too, to do the same. And a
  // folded team waits in our code, which can leave that out of a count.
  bool folds = (plan.real < asked || plan.count) &&
               (entry->way == ADAPT_BY_FOLDING ||
                ((plan.long_entry || plan.count) && folds_resizable(entry)));
  struct adapt_count *whole = folds ? nullptr : plan.count;
  int blocktime = adapt_begin_team(entry->request.outermost ? plan.real : 0,
                                   plan.sleeps || whole);
  if (whole)
    adapt_resume_count(whole);
  if (folds)
    fold(entry, plan);
  else if (plan.real == asked)
    run_as_stock(entry);
  else
    adapt_run_on_team(entry->region, entry->args, (int32_t)plan.real,
                      entry->proc_bind);
  if (whole)
    adapt_pause_count(whole);
  adapt_end_team(blocktime);
  return plan.real;
}

uint32_t adapt_run_in_parallel(struct adapt_entry *entry,
                               struct adapt_team_plan plan) {
  if (adapt_request_of(entry).threads > 2)
    note_team(entry);
  // A region that uses thread numbers may count on its whole team, which libomp
  // would not give it under OMP_DYNAMIC.
  bool dynamic = entry->way == ADAPT_BY_FOLDING && omp_get_dynamic();
  if (dynamic)
    omp_set_dynamic(0);
  uint32_t real = run_team(entry, plan);
  if (dynamic)
    omp_set_dynamic(1);
  return real;
}

void adapt_run_fixed(struct adapt_entry *entry) {
  if (adapt_settings.policy == ADAPT_POLICY_OFF ||
      adapt_request_of(entry).threads == 1) {
    run_as_stock(entry);
    return;
  }
  note_team(entry);
  raise_flag(&may_have_thread_data, true);
  raise_flag(&has_thread_data,
             adapt_region_has(entry->region, ADAPT_THREAD_LOCAL) ||
                 (adapt_is_defined(&__adapt_thread_data) &&
                  (adapt_peek(&entry->region->site->effects) & ADAPT_UNSEEN)));
  adapt_run_real_team(entry);
}
