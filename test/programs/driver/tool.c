// An OMPT tool that prints the first thread's events, and on stderr the address
// of each call that forks a team.
#include <omp-tools.h>
#include <stdio.h>

static _Thread_local int is_first;

#define SAY(...) (is_first ? (void)printf(__VA_ARGS__) : (void)0)

static void fork_team(ompt_data_t *task, const ompt_frame_t *frame,
                      ompt_data_t *team, unsigned size, int flags,
                      const char *address) {
  SAY("fork %u\n", size);
  if (is_first && size > 1)
    fprintf(stderr, "%p\n", address - 1);
}

static void join_team(ompt_data_t *team, ompt_data_t *task, int flags,
                      const void *address) {
  SAY("join\n");
}

static void task(int end, ompt_data_t *team, ompt_data_t *own, unsigned size,
                 unsigned number, int flags) {
  SAY("task %d %u\n", end, number);
}

static void work(int kind, int end, ompt_data_t *team, ompt_data_t *own,
                 uint64_t count, const void *address) {
  SAY("work %d %d %lu\n", kind, end, count);
}

static void synchronise(int kind, int end, ompt_data_t *team, ompt_data_t *own,
                        const void *address) {
  SAY("wait %d %d\n", kind, end);
}

static int initialize(ompt_function_lookup_t lookup, int device,
                      ompt_data_t *data) {
  ompt_set_callback_t ask = (ompt_set_callback_t)lookup("ompt_set_callback");
  ask(ompt_callback_parallel_begin, (ompt_callback_t)fork_team);
  ask(ompt_callback_parallel_end, (ompt_callback_t)join_team);
  ask(ompt_callback_implicit_task, (ompt_callback_t)task);
  ask(ompt_callback_work, (ompt_callback_t)work);
  ask(ompt_callback_sync_region, (ompt_callback_t)synchronise);
  is_first = 1;
  return 1;
}

static void finalize(ompt_data_t *data) {}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *name) {
  static ompt_start_tool_result_t tool = {initialize, finalize};
  return &tool;
}
