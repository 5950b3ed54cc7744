// libomp's constructs and queries, as a logical thread sees them. Where any
// thread may get the work (dynamic loops, single), only each real thread's
// leader competes for it, through libomp. The `gtid` that a caller passes is
// out of date once its team has regrouped.
#include "cost-model/partition.h"
#include "runtime/libomp.h"
#include "runtime/regroup.h"

static void nothing(void) {}

// A loop's bounds, widened. The step is always 1.
struct loop {
  int32_t schedule;
  uint64_t base, iterations, chunk;
};

static struct adapt_share share_of(const struct adapt_logical *self,
                                   struct loop loop) {
  return adapt_static_share(loop.schedule & 0xff, loop.iterations, loop.chunk,
                            (uint32_t)self->number, self->team->size);
}

// Returns whether libomp is to hand the loop out.
[[gnu::noinline]] static bool begin_dispatch(struct loop loop) {
  enum { RUNTIME = 37 };
  struct adapt_logical *self = __adapt_logical;
  loop.schedule &= 0xff;
  if (loop.schedule == RUNTIME) {
    omp_sched_t kind;
    int chunk;
    omp_get_schedule(&kind, &chunk);
    loop.chunk = (uint64_t)chunk;
    if ((kind & ~omp_sched_monotonic) == omp_sched_static)
      loop.schedule = chunk > 0 ? ADAPT_STATIC_CHUNKED : ADAPT_STATIC_BLOCKED;
  }
  bool fixed = loop.schedule == ADAPT_STATIC_CHUNKED ||
               loop.schedule == ADAPT_STATIC_BLOCKED;
  struct adapt_share share = {self->leads ? 0 : loop.iterations,
                              loop.iterations - 1, loop.iterations, true};
  if (fixed)
    share = share_of(self, loop);
  self->loop.base = loop.base;
  self->loop.iterations = loop.iterations;
  self->loop.first = share.first;
  self->loop.count = share.last + 1 - share.first;
  self->loop.stride = share.stride;
  return self->loop.in_libomp = !fixed && self->leads && self->team->forked;
}

// Returns false when the thread has no more chunks.
[[gnu::noinline]] static bool next_chunk(uint64_t bounds[2], int32_t *is_last) {
  struct adapt_logical *self = __adapt_logical;
  uint64_t left = self->loop.iterations - self->loop.first;
  if (!left)
    return false;
  uint64_t count = self->loop.count < left ? self->loop.count : left;
  bounds[0] = self->loop.base + self->loop.first;
  bounds[1] = bounds[0] + count - 1;
  *is_last = count == left;
  self->loop.first += self->loop.stride < left ? self->loop.stride : left;
  return true;
}

// Inlined, so that the return address is that of the program's loop.
__attribute__((always_inline)) static inline void begin_loop(void) {
  if (__adapt_logical->after_barrier)
    adapt_unfold_before_loop(__adapt_logical,
                             (uintptr_t)__builtin_return_address(0));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the parameters are types
#define LOOP_CALLS(suffix, counter, unsigned_counter, step)                    \
  void __kmpc_dispatch_init_##suffix(void *, int32_t, int32_t, counter,        \
                                     counter, step, step);                     \
  int32_t __kmpc_dispatch_next_##suffix(void *, int32_t, int32_t *, counter *, \
                                        counter *, step *);                    \
                                                                               \
  static struct loop loop_##suffix(int32_t schedule, counter lower,            \
                                   counter upper, step chunk) {                \
    unsigned_counter iterations =                                              \
        (unsigned_counter)upper - (unsigned_counter)lower + 1;                 \
    return (struct loop){schedule, (uint64_t)lower,                            \
                         upper < lower ? 0 : iterations,                       \
                         chunk < 1 ? 1 : (uint64_t)chunk};                     \
  }                                                                            \
                                                                               \
  static void static_init_##suffix(                                            \
      void *ident, int32_t gtid, int32_t schedule, int32_t *is_last,           \
      counter *lower, counter *upper, step *stride, step one, step chunk) {    \
    (void)ident, (void)gtid, (void)one;                                        \
    begin_loop();                                                              \
    struct loop loop = loop_##suffix(schedule, *lower, *upper, chunk);         \
    struct adapt_share share = share_of(__adapt_logical, loop);                \
    *is_last = share.ends_loop;                                                \
    *stride = (step)share.stride;                                              \
    if (loop.iterations) {                                                     \
      *lower = (counter)(loop.base + share.first);                             \
      *upper = (counter)(loop.base + share.last);                              \
    }                                                                          \
  }                                                                            \
                                                                               \
  static void dispatch_init_##suffix(void *ident, int32_t gtid,                \
                                     int32_t schedule, counter lower,          \
                                     counter upper, step one, step chunk) {    \
    gtid = __adapt_logical->gtid;                                              \
    begin_loop();                                                              \
    if (begin_dispatch(loop_##suffix(schedule, lower, upper, chunk)))          \
      __kmpc_dispatch_init_##suffix(ident, gtid, schedule, lower, upper, one,  \
                                    chunk);                                    \
  }                                                                            \
                                                                               \
  static int32_t dispatch_next_##suffix(void *ident, int32_t gtid,             \
                                        int32_t *is_last, counter *lower,      \
                                        counter *upper, step *stride) {        \
    gtid = __adapt_logical->gtid;                                              \
    if (__adapt_logical->loop.in_libomp)                                       \
      return __kmpc_dispatch_next_##suffix(ident, gtid, is_last, lower, upper, \
                                           stride);                            \
    uint64_t bounds[2];                                                        \
    if (!next_chunk(bounds, is_last))                                          \
      return 0;                                                                \
    *lower = (counter)bounds[0];                                               \
    *upper = (counter)bounds[1];                                               \
    *stride = 1;                                                               \
    return 1;                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

LOOP_CALLS(4, int32_t, uint32_t, int32_t)
LOOP_CALLS(4u, uint32_t, uint32_t, int32_t)
LOOP_CALLS(8, int64_t, uint64_t, int64_t)
LOOP_CALLS(8u, uint64_t, uint64_t, int64_t)

static void meet_other_leaders(const struct adapt_logical *self, void *ident) {
  if (!self->leads || !self->team->forked)
    return;
  adapt_set_counting(self, false);
  __kmpc_barrier(ident, self->gtid);
  adapt_set_counting(self, true);
}

// When the leader gets its turn back, the rest of its ring has arrived; they in
// turn resume only after it has.
static void barrier(void *ident) {
  struct adapt_logical *self = __adapt_logical;
  self->after_barrier = false;
  adapt_pass_turn(self);
  meet_other_leaders(self, ident);
}

// A team can regroup here, where no construct is half done.
static void plain_barrier(void *ident) {
  struct adapt_logical *self = __adapt_logical;
  bool led = self->leads;
  if (!self->team->elastic) {
    barrier(ident);
    return;
  }
  adapt_pass_turn(self);
  if (led)
    adapt_meet_and_regroup(self, ident, (uintptr_t)__builtin_return_address(0));
}

static int32_t single(void *ident) {
  struct adapt_logical *self = __adapt_logical;
  self->after_barrier = false;
  return self->leads &&
         (!self->team->forked || __kmpc_single(ident, self->gtid));
}

static void end_single(void *ident) {
  if (__adapt_logical->team->forked)
    __kmpc_end_single(ident, __adapt_logical->gtid);
}

static void critical(void *ident, int32_t gtid, void *name) {
  (void)gtid;
  adapt_set_counting(__adapt_logical, false);
  __kmpc_critical(ident, __adapt_logical->gtid, name);
  adapt_set_counting(__adapt_logical, true);
}

static void critical_with_hint(void *ident, int32_t gtid, void *name,
                               uint32_t hint) {
  (void)gtid;
  adapt_set_counting(__adapt_logical, false);
  __kmpc_critical_with_hint(ident, __adapt_logical->gtid, name, hint);
  adapt_set_counting(__adapt_logical, true);
}

static void end_critical(void *ident, int32_t gtid, void *name) {
  (void)gtid;
  __kmpc_end_critical(ident, __adapt_logical->gtid, name);
}

static int32_t master(void) { return __adapt_logical->number == 0; }

static int32_t masked(void *ident, int32_t gtid, int32_t filter) {
  (void)ident, (void)gtid;
  return __adapt_logical->number == filter;
}

static void copy_private(void *ident, int32_t gtid, size_t size, void *data,
                         void (*copy)(void *to, void *from), int32_t elected) {
  (void)gtid, (void)size;
  struct adapt_team *team = __adapt_logical->team;
  if (elected)
    team->broadcast = data;
  barrier(ident);
  if (!elected)
    copy(data, team->broadcast);
  barrier(ident);
}

void __adapt_combine(void *const partials[], uint32_t count,
                     void (*combine)(void *into, void *from)) {
  for (uint32_t span = 1; span < count; span *= 2)
    for (uint32_t left = 0; left + span < count; left += 2 * span)
      combine(partials[left], partials[left + span]);
}

// Returns whether the thread is to merge its partial result into the original.
// Both front ends follow the blocking form with a barrier of their own.
static int32_t reduce(void *ident, int32_t gtid, int32_t variables, size_t size,
                      void *partial, void (*combine)(void *into, void *from)) {
  (void)gtid, (void)variables, (void)size;
  struct adapt_logical *self = __adapt_logical;
  struct adapt_team *team = self->team;
  if (team->size < ADAPT_TREE_TEAM) {
    if (team->forked)
      pthread_mutex_lock(&team->combining);
    return 1;
  }
  team->partials[self->number] = partial;
  barrier(ident);
  if (self->number == 0)
    __adapt_combine(team->partials, team->size, combine);
  meet_other_leaders(self, ident);
  return self->number == 0;
}

static void end_reduce(void) {
  struct adapt_team *team = __adapt_logical->team;
  if (team->size < ADAPT_TREE_TEAM && team->forked)
    pthread_mutex_unlock(&team->combining);
}

static int thread_num(void) { return __adapt_logical->number; }
static int num_threads(void) { return (int)__adapt_logical->team->size; }

// libomp counts a folded team as a level only if it was forked.
static int level(void) {
  int depth = omp_get_level();
  for (const struct adapt_logical *at = __adapt_logical; at;
       at = at->team->parent)
    depth += !at->team->forked;
  return depth;
}

// A team is forked only from outside every active one.
static int active_level(void) {
  int depth = 0;
  for (const struct adapt_logical *at = __adapt_logical; at;
       at = at->team->parent) {
    if (at->team->forked)
      return 1;
    depth += at->team->size > 1;
  }
  return depth + omp_get_active_level();
}

static int in_parallel(void) { return active_level() > 0; }

// Null if libomp knows that level, or if there is none.
static const struct adapt_logical *ancestor(int wanted) {
  int depth = level();
  const struct adapt_logical *at = wanted <= depth ? __adapt_logical : nullptr;
  for (; at && depth > wanted; depth--)
    at = at->team->parent;
  return at;
}

static int team_size(int wanted) {
  const struct adapt_logical *at = ancestor(wanted);
  return at ? (int)at->team->size : omp_get_team_size(wanted);
}

static int ancestor_thread_num(int wanted) {
  const struct adapt_logical *at = ancestor(wanted);
  return at ? at->number : omp_get_ancestor_thread_num(wanted);
}

// Callers pass libomp's arguments; a function here omits the last if it can.
#define ENTRY(name, function) (void (*)(void))(function),
void (*const adapt_folded_calls[])(void) = {ADAPT_FOLDED_CALLS(ENTRY)};
