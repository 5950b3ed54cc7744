// A loop as the schedulers see it: operations, the dependences between them,
// and the core that runs them.
#ifndef ADAPT_LOOP_GRAPH_H
#define ADAPT_LOOP_GRAPH_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  ADAPT_MOST_OPS = 320,
  ADAPT_MOST_DEPENDENCES = 8 * ADAPT_MOST_OPS,
  ADAPT_MOST_DISTANCE = 16,
  ADAPT_MOST_INTERVAL = 1024, // cycles
  ADAPT_UNITS = 16,           // kinds of functional unit
  ADAPT_UNIT_COUNT = 4,       // the most of one kind
  ADAPT_OP_UNITS = 6,         // kinds that one operation uses
  ADAPT_FILES = 3,            // of registers
  ADAPT_CYCLE = 16,           // estimates are in these fractions of a cycle
};

struct adapt_core {
  uint8_t width;
  uint8_t units[ADAPT_UNITS];
  // Whether results are written in the order of issue, so that a quick
  // operation waits behind a slow one. LLVM's models say so; not every core
  // does.
  bool ordered_writes;
  // What the loop's invariants leave free: all of it, and the part that need
  // not be saved before use.
  int8_t registers[ADAPT_FILES], scratch[ADAPT_FILES];
};

enum adapt_role {
  ADAPT_LOAD,
  ADAPT_EXECUTE,
  ADAPT_STORE,
  // Runs once per pass of a kernel, however far that is unrolled: the update of
  // a pointer or the counter, or the branch. A dependence to or from one counts
  // its distance in passes.
  ADAPT_CONTROL,
};

struct adapt_op {
  uint8_t role;
  bool begins_cycle, ends_cycle, writes_freely;
  uint16_t slots;                   // of the issue width
  uint16_t first_write, last_write; // cycles after issue
  uint8_t uses;
  struct adapt_unit_use {
    uint8_t unit, cycles;
  } use[ADAPT_OP_UNITS];
  uint8_t file, registers; // of its result
  // Whether the result is of use only with what the compiler knows about it,
  // which it forgets between passes.
  bool perishable;
  // The last of the operations that go on to overwrite its result in place, or
  // itself.
  uint16_t heir;
  uint16_t first_in, first_out; // dependences; 0 ends a list
};

// `to` issues at least `latency` cycles after `from` did `distance` iterations
// earlier.
struct adapt_dependence {
  uint16_t from, to, latency;
  uint8_t distance;
  bool in_register;
  uint16_t next_in, next_out;
};

// Operations are in program order, and then come the controls; the last of
// those is the branch. Starts zeroed, apart from `core`.
struct adapt_graph {
  struct adapt_core core;
  uint16_t ops, controls, dependences;
  struct adapt_op op[ADAPT_MOST_OPS + 1];
  struct adapt_dependence dependence[ADAPT_MOST_DEPENDENCES + 1]; // from 1
  bool overflowed;
};

#define ADAPT_EACH_IN(graph, index, edge)                                      \
  for (const struct adapt_dependence *(edge) =                                 \
           (graph)->dependence + (graph)->op[index].first_in;                  \
       (edge) != (graph)->dependence;                                          \
       (edge) = (graph)->dependence + (edge)->next_in)
#define ADAPT_EACH_OUT(graph, index, edge)                                     \
  for (const struct adapt_dependence *(edge) =                                 \
           (graph)->dependence + (graph)->op[index].first_out;                 \
       (edge) != (graph)->dependence;                                          \
       (edge) = (graph)->dependence + (edge)->next_out)

// Both set `overflowed` when the graph is full; it must not be scheduled then.
unsigned adapt_add_op(struct adapt_graph *graph, struct adapt_op op);
void adapt_add_dependence(struct adapt_graph *graph, unsigned from, unsigned to,
                          unsigned latency, unsigned distance,
                          bool in_register);

// Lower bounds on the time of one iteration, in ADAPT_CYCLE, without controls.
struct adapt_bounds {
  uint32_t resources, recurrence;
};

struct adapt_bounds adapt_bounds_of(const struct adapt_graph *graph);

static inline uint32_t adapt_least_interval(struct adapt_bounds bounds) {
  return bounds.resources > bounds.recurrence ? bounds.resources
                                              : bounds.recurrence;
}

// The earliest time of each operation, in ADAPT_CYCLE, if an iteration starts
// every `interval`. False if a recurrence needs longer.
bool adapt_earliest_times(const struct adapt_graph *graph, uint32_t interval,
                          int32_t time[]);

#ifdef __cplusplus
}
#endif
#endif
