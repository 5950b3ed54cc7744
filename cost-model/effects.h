// What code can observe of the team that runs it, and the class that follows.
#ifndef ADAPT_EFFECTS_H
#define ADAPT_EFFECTS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Bit numbers. Within each group, the earlier effect is the one to report.
enum adapt_effect {
  // These need real threads.
  ADAPT_THREAD_LOCAL,
  ADAPT_MAY_WAIT,
  ADAPT_LOCK_HELD,
  ADAPT_STRICT_FLOAT,
  ADAPT_RUNTIME_CALL,
  ADAPT_ASSEMBLY,
  ADAPT_CANNOT_FOLD,
  ADAPT_UNKNOWN_CALLEE,
  ADAPT_INDIRECT_CALL,
  // These show the team's size or the partition.
  ADAPT_TEAM_QUERY,
  ADAPT_ORDERED_REDUCTION,
  ADAPT_REPLICATED_EFFECT,
  ADAPT_CARRIED_STATE,
  ADAPT_RELAXED_FLOAT,
  ADAPT_NESTED_TEAM,
  ADAPT_TOO_COMPLEX,
  // These are harmless alone.
  ADAPT_CONSTRUCT, // a barrier or worksharing construct of the caller's team
  ADAPT_BARRIER,
  ADAPT_REDUCES,
  ADAPT_TEAM_IN_CALLEE,     // calls a function with a construct or a team query
  ADAPT_TAKES_TURNS,        // an ordered loop, which folding would deadlock
  ADAPT_NEEDS_TEAM,         // tasks or settings, which only libomp's teams hold
  ADAPT_NESTS,              // enters a region
  ADAPT_SYNCHRONISED,       // reads what another thread or the clock may change
  ADAPT_POLLS_AS_TEAM,      // may wait, but meets its own team at each turn
  ADAPT_DEEP_STACK,         // recursion, or a frame of large or unknown size
  ADAPT_COMPILE_TIME_FLOAT, // arithmetic that rounds differently if precomputed
  ADAPT_STEPS_BY_STRIDE,    // a loop that libomp cuts short in a team of one
  ADAPT_EFFECTS
};

typedef uint32_t adapt_effects;

#define ADAPT_BIT(effect) ((adapt_effects)1 << (effect))
#define ADAPT_NEEDS_REAL_THREADS (ADAPT_BIT(ADAPT_TEAM_QUERY) - 1)
#define ADAPT_OBSTACLES (ADAPT_BIT(ADAPT_CONSTRUCT) - 1)

#define ADAPT_USES_TEAM                                                        \
  (ADAPT_BIT(ADAPT_CONSTRUCT) | ADAPT_BIT(ADAPT_TEAM_QUERY))
#define ADAPT_UNSEEN                                                           \
  (ADAPT_BIT(ADAPT_UNKNOWN_CALLEE) | ADAPT_BIT(ADAPT_INDIRECT_CALL))
#define ADAPT_UNFOLDABLE                                                       \
  (ADAPT_BIT(ADAPT_TAKES_TURNS) | ADAPT_BIT(ADAPT_NEEDS_TEAM))

// The circumstances of a call, as a bit set.
enum adapt_call {
  ADAPT_CALL_POLLED = 1, // in a loop whose exit may depend on the callee
  ADAPT_CALL_POLLED_AS_TEAM = 2, // in such a loop that has a barrier
  ADAPT_CALL_LOCKED = 4,         // while a lock is held
  ADAPT_CALL_FORKED = 8,         // the callee is the body of a nested region
  ADAPT_CALL_ELSEWHERE = 16, // the callee is in another file, and has no clone
  ADAPT_CALL_BY_RUNTIME =
      32, // a combiner or copier, run by whichever thread is at hand
};

enum adapt_class { ADAPT_RESIZABLE, ADAPT_FOLDABLE, ADAPT_FIXED };

// What a function acquires by calling one with the given effects.
adapt_effects adapt_effects_of_call(adapt_effects callee, unsigned call);

// The same for an instruction of its own, such as a call to libomp.
adapt_effects adapt_effects_in_context(adapt_effects own, unsigned call);

// The effects of functions that call each other in a cycle, given their union.
adapt_effects adapt_effects_of_recursion(adapt_effects members);

// A region's effects, given those of its body.
adapt_effects adapt_effects_of_region(adapt_effects body);

// Whether OMP_DYNAMIC=true lets the region run on a real team of any size.
bool adapt_resizable_if_dynamic(adapt_effects region);

// Whether a resizable region's own code can run as a logical team of one, in
// place of a serial clone.
bool adapt_runs_alone(adapt_effects region);

enum adapt_class adapt_classify(adapt_effects region);
const char *adapt_class_name(enum adapt_class kind);

// What code with the obstacle does, to follow "it" or "which".
const char *adapt_effect_phrase(enum adapt_effect obstacle);

#ifdef __cplusplus
}
#endif
#endif
