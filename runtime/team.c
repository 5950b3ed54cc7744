#include "runtime/team.h"

#include "runtime/fold.h"
#include "runtime/libomp.h"
#include "runtime/relaxed.h"

extern _Atomic uint32_t __adapt_in_teams __attribute__((visibility("hidden")));

struct adapt_request adapt_requested_team(int32_t threads) {
  if (threads == ADAPT_IF_FALSE || __adapt_logical)
    return (struct adapt_request){1, false};
  // Unlike omp_in_parallel(), this also sees a `teams` construct, unless that
  // has only one thread.
  bool outermost =
      !__kmpc_in_parallel(nullptr) && !adapt_peek(&__adapt_in_teams);
  if (!outermost && omp_get_active_level() >= omp_get_max_active_levels())
    return (struct adapt_request){1, false};
  return (struct adapt_request){
      (uint32_t)(threads ? threads : omp_get_max_threads()), outermost};
}

bool adapt_request_is_exact(struct adapt_request request, bool nests) {
  if (__adapt_logical)
    return true;
  if (request.threads == 1)
    return !nests || omp_get_active_level() >= omp_get_max_active_levels();
  if (!request.outermost || request.threads > (uint32_t)omp_get_thread_limit())
    return false;
  int levels = omp_get_max_active_levels();
  return nests ? levels == 1 : levels >= 1;
}

void adapt_push_clauses(const struct adapt_region *region, int32_t threads,
                        int32_t proc_bind) {
  if (!threads && !proc_bind)
    return;
  int32_t gtid = __kmpc_global_thread_num(region->ident);
  if (threads)
    __kmpc_push_num_threads(region->ident, gtid, threads);
  if (proc_bind)
    __kmpc_push_proc_bind(region->ident, gtid, proc_bind);
}

void adapt_run_on_team(const struct adapt_region *region, void **args,
                       int32_t threads, int32_t proc_bind) {
  struct adapt_logical *outer = __adapt_logical;
  __adapt_logical = nullptr;
  if (threads == ADAPT_IF_FALSE || outer) {
    int32_t gtid = __kmpc_global_thread_num(region->ident), number = 0;
    __kmpc_serialized_parallel(region->ident, gtid);
    region->body(&gtid, &number, args);
    __kmpc_end_serialized_parallel(region->ident, gtid);
  } else {
    adapt_push_clauses(region, threads, proc_bind);
    region->fork(args);
  }
  __adapt_logical = outer;
}
