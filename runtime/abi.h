// What the pass emits and the runtime reads. The pass builds these structs
// field by field, so the two change together.
#ifndef ADAPT_ABI_H
#define ADAPT_ABI_H

#include "cost-model/effects.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// What a function does. An `int32_t` place is an offset from its own field,
// which needs no relocation at load time.
struct adapt_summary {
  const void *resolved;  // what the function's name has come to mean
  const void *wrapper;   // its __wrap_ function, if there is one
  int32_t code;          // the function that was summarised; 0 for a local one
  adapt_effects effects; // apart from the links'
  uint64_t links;
};

// These follow their summary.
struct adapt_link {
  const struct adapt_summary *callee; // null if the linker found none
  int32_t name;
  uint32_t call; // enum adapt_call
};

// Zeroed, 64-byte aligned memory for each site. Its first 64 bits are the work
// under which compiled code runs the serial version without asking.
#define ADAPT_SITE_BYTES 9216

// In place of a thread count: the region's `if` clause is false.
#define ADAPT_IF_FALSE (-1)

struct adapt_site;
struct adapt_calibration;

// `args` holds the variables that the region captures, one word each.
struct adapt_region {
  struct adapt_site *site;
  void *ident;                 // libomp's ident_t
  void (*serial)(void **args); // the serial clone, or null
  // The whole team in turn on the calling thread, or null. Valid only while no
  // callee turns out to use the team or enter a region.
  void (*split)(const uint32_t *size, void **args);
  void (*fork)(void **args);                              // the stock fork
  void (*body)(int32_t *gtid, int32_t *tid, void **args); // one thread's part
  const struct adapt_summary *summary;         // null if `effects` is complete
  const struct adapt_calibration *calibration; // null for built-in values
  const char *file, *function;
  const char *obstacle; // null if none is known
  uint32_t line;        // 0 without debug locations
  adapt_effects effects;
  uint32_t iteration_work; // of its innermost loops together; 0 if unknown
  bool bounded;            // whether the work estimate knows every trip count
  bool flat;               // bounded, with no loop inside another
};

// Runs one entry of a region. `threads` and `proc_bind` are 0 if the region has
// no such clause.
void __adapt_run(const struct adapt_region *region, void **args, uint64_t work,
                 int32_t threads, int32_t proc_bind);

// The bits of libomptarget's map types.
enum adapt_map_type {
  ADAPT_MAP_TO = 0x1,
  ADAPT_MAP_FROM = 0x2,
  ADAPT_MAP_ALWAYS = 0x4,
  ADAPT_MAP_PARAMETER = 0x20,
  ADAPT_MAP_PRIVATE = 0x80,
  ADAPT_MAP_LITERAL = 0x100,
  ADAPT_MAP_IMPLICIT = 0x200,
  ADAPT_MAP_CLOSE = 0x400,
  ADAPT_MAP_PRESENT = 0x1000,
  ADAPT_MAP_ATTACH = 0x4000,
};

// The rest of a member's type is 1 more than the index of its struct's map.
#define ADAPT_MAP_MEMBER_SHIFT 48

// How libomptarget's KernelArgsTy starts.
struct adapt_maps {
  uint32_t version, count;
  void **bases, **begins;
  const int64_t *sizes, *types;
  void **names, **mappers;
  uint64_t trips, flags; // the lowest flag is `nowait`
};

// Its functions take the maps' `bases`.
struct adapt_target {
  struct adapt_site *site;
  void (*host)(void **bases); // null if the region stays on the device
  uint64_t (*work)(void **bases);
  // __tgt_target_kernel and omp_target_is_present, which other programs lack.
  int32_t (*launch)(void *ident, int64_t device, int32_t teams, int32_t threads,
                    void *kernel, struct adapt_maps *maps);
  int (*is_present)(const void *data, int device);
  const char *file, *function;
  const char *obstacle, *cause; // null if it may move
  uint64_t written;             // a bit for each map
  uint32_t line, iteration_work;
  bool bounded, complex, has_region;
  bool has_implicit_aggregate; // which may be present in part
};

// Stands in for __tgt_target_kernel.
int32_t __adapt_launch(void *ident, int64_t device, int32_t teams,
                       int32_t threads, void *kernel, struct adapt_maps *maps,
                       const struct adapt_target *target);

// These bracket a call that maps data to a device. The ticket is that many
// bytes on the stack.
#define ADAPT_TICKET_BYTES 112
struct adapt_ticket;
void __adapt_begin_mapping(struct adapt_ticket *ticket, uint32_t count,
                           void **begins, const int64_t *sizes, void **mappers);
void __adapt_end_mapping(struct adapt_ticket *ticket);

// From this size up, libomp combines a reduction pairwise.
#define ADAPT_TREE_TEAM 5

// Does that, leaving the result in the first.
void __adapt_combine(void *const partials[], uint32_t count,
                     void (*combine)(void *into, void *from));

// The most that a split clone keeps on the stack for each logical thread.
#define ADAPT_SPLIT_FRAME_BYTES 512

// For each adapt_ahead_weight(), the most iterations for which compiled code
// runs the original loop without asking. Constant once the runtime has started.
extern uint64_t __adapt_short_entries[] __attribute__((visibility("hidden")));

// Zeroed, 64-byte aligned memory for each loop that can look ahead.
#define ADAPT_LOOP_SITE_BYTES 9216

struct adapt_loop_site;

struct adapt_loop {
  struct adapt_loop_site *site;
  const char *file, *function;
  uint32_t line; // 0 without debug locations
};

// A chunk is one word, so that an entry keeps no state in memory. From the
// lowest bit: its iterations, the distance (0 for the plain loop), and the
// runtime's own timing.
#define ADAPT_CHUNK_DISTANCE_SHIFT 16
#define ADAPT_CHUNK_TIMING_SHIFT 24

// If the call clobbered registers, the values that a function's loops share
// would move to callee-saved ones, and short entries would pay for saving
// those.
#if defined __x86_64__ && defined __clang__ && !defined __cplusplus
#define ADAPT_KEEPS_REGISTERS __attribute__((preserve_most))
#else
#define ADAPT_KEEPS_REGISTERS
#endif

// The next chunk of an entry that has `left` of its `total` iterations to go.
// `previous` is the chunk that has just run, or 0. If the last one has timing
// bits, it too is handed back, with `left` 0.
ADAPT_KEEPS_REGISTERS uint64_t __adapt_next_chunk(const struct adapt_loop *loop,
                                                  uint64_t total, uint64_t left,
                                                  uint64_t previous);

// The pass defines four variables in every file that uses them, so that a file
// without a region needs no runtime:
//   __adapt_logical   thread-local: the running logical thread, or null. Its
//                     first field points to the table below.
//   __adapt_barrier   if not null, what real threads call for __kmpc_barrier.
//   __adapt_poll      if not null, what polling loops call at each turn.
//   __adapt_in_teams  nonzero while a `teams` construct runs.
// Two more say something by being defined at all:
//   __adapt_steers_libomp  by a file that pauses or reconfigures libomp.
//   __adapt_thread_data    by a file that has thread-local data.

// The calls that mean something else in a logical thread, and the functions in
// runtime/constructs.c that take their place.
#define ADAPT_FOLDED_CALLS(CALL)                                               \
  CALL(__kmpc_for_static_init_4, static_init_4)                                \
  CALL(__kmpc_for_static_init_4u, static_init_4u)                              \
  CALL(__kmpc_for_static_init_8, static_init_8)                                \
  CALL(__kmpc_for_static_init_8u, static_init_8u)                              \
  CALL(__kmpc_for_static_fini, nothing)                                        \
  CALL(__kmpc_dispatch_init_4, dispatch_init_4)                                \
  CALL(__kmpc_dispatch_init_4u, dispatch_init_4u)                              \
  CALL(__kmpc_dispatch_init_8, dispatch_init_8)                                \
  CALL(__kmpc_dispatch_init_8u, dispatch_init_8u)                              \
  CALL(__kmpc_dispatch_next_4, dispatch_next_4)                                \
  CALL(__kmpc_dispatch_next_4u, dispatch_next_4u)                              \
  CALL(__kmpc_dispatch_next_8, dispatch_next_8)                                \
  CALL(__kmpc_dispatch_next_8u, dispatch_next_8u)                              \
  CALL(__kmpc_dispatch_deinit, nothing)                                        \
  CALL(__kmpc_barrier, plain_barrier)                                          \
  CALL(__kmpc_single, single)                                                  \
  CALL(__kmpc_end_single, end_single)                                          \
  CALL(__kmpc_master, master)                                                  \
  CALL(__kmpc_end_master, nothing)                                             \
  CALL(__kmpc_masked, masked)                                                  \
  CALL(__kmpc_end_masked, nothing)                                             \
  CALL(__kmpc_critical, critical)                                              \
  CALL(__kmpc_critical_with_hint, critical_with_hint)                          \
  CALL(__kmpc_end_critical, end_critical)                                      \
  CALL(__kmpc_reduce, reduce)                                                  \
  CALL(__kmpc_reduce_nowait, reduce)                                           \
  CALL(__kmpc_end_reduce, end_reduce)                                          \
  CALL(__kmpc_end_reduce_nowait, end_reduce)                                   \
  CALL(__kmpc_copyprivate, copy_private)                                       \
  CALL(omp_get_thread_num, thread_num)                                         \
  CALL(omp_get_num_threads, num_threads)                                       \
  CALL(omp_in_parallel, in_parallel)                                           \
  CALL(omp_get_level, level)                                                   \
  CALL(omp_get_active_level, active_level)                                     \
  CALL(omp_get_team_size, team_size)                                           \
  CALL(omp_get_ancestor_thread_num, ancestor_thread_num)

#ifdef __cplusplus
}
#endif
#endif
