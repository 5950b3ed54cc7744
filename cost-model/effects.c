#include "cost-model/effects.h"

adapt_effects adapt_effects_of_call(adapt_effects callee, unsigned call) {
  adapt_effects effects = callee;
  if (call & ADAPT_CALL_FORKED) {
    callee = adapt_effects_of_region(callee);
    // The inner team has its own constructs, but whether it is active, and so
    // its size, depends on the outer one.
    effects =
        (callee & (ADAPT_NEEDS_REAL_THREADS | ADAPT_BIT(ADAPT_SYNCHRONISED) |
                   ADAPT_BIT(ADAPT_DEEP_STACK))) |
        ADAPT_BIT(ADAPT_NESTS);
    if (adapt_classify(callee) != ADAPT_RESIZABLE)
      effects |= ADAPT_BIT(ADAPT_NESTED_TEAM);
    if (callee & ADAPT_BIT(ADAPT_POLLS_AS_TEAM))
      effects |= ADAPT_BIT(ADAPT_MAY_WAIT);
  }
  if ((call & ADAPT_CALL_BY_RUNTIME) && (effects & ADAPT_USES_TEAM))
    effects |= ADAPT_BIT(ADAPT_RUNTIME_CALL);
  if (effects & ADAPT_USES_TEAM)
    effects |= ADAPT_BIT(ADAPT_TEAM_IN_CALLEE);
  if ((call & ADAPT_CALL_ELSEWHERE) && (effects & ADAPT_BIT(ADAPT_CONSTRUCT)))
    effects |= ADAPT_BIT(ADAPT_TOO_COMPLEX);
  return adapt_effects_in_context(effects, call);
}

adapt_effects adapt_effects_in_context(adapt_effects own, unsigned call) {
  adapt_effects effects = own;
  if (effects & ADAPT_BIT(ADAPT_SYNCHRONISED)) {
    if (call & ADAPT_CALL_POLLED)
      effects |= ADAPT_BIT(ADAPT_MAY_WAIT);
    if (call & ADAPT_CALL_POLLED_AS_TEAM)
      effects |= ADAPT_BIT(ADAPT_POLLS_AS_TEAM);
  }
  // A task that runs at once may want the lock that its creator holds.
  if ((call & ADAPT_CALL_LOCKED) &&
      (effects & (ADAPT_BIT(ADAPT_CONSTRUCT) | ADAPT_BIT(ADAPT_NEEDS_TEAM))))
    effects |= ADAPT_BIT(ADAPT_LOCK_HELD);
  return effects;
}

adapt_effects adapt_effects_of_recursion(adapt_effects members) {
  return adapt_effects_of_call(members, ADAPT_CALL_POLLED) |
         ADAPT_BIT(ADAPT_DEEP_STACK);
}

adapt_effects adapt_effects_of_region(adapt_effects body) {
  if (body & ADAPT_BIT(ADAPT_STEPS_BY_STRIDE) &&
      body & ADAPT_BIT(ADAPT_NEEDS_TEAM))
    body |= ADAPT_BIT(ADAPT_RUNTIME_CALL);
  if (adapt_classify(body) == ADAPT_FOLDABLE && (body & ADAPT_UNFOLDABLE))
    return body | ADAPT_BIT(ADAPT_CANNOT_FOLD);
  return body;
}

bool adapt_runs_alone(adapt_effects region) {
  return !(region &
           (ADAPT_OBSTACLES | ADAPT_UNFOLDABLE | ADAPT_BIT(ADAPT_NESTS) |
            ADAPT_BIT(ADAPT_STEPS_BY_STRIDE)));
}

bool adapt_resizable_if_dynamic(adapt_effects region) {
  return (region & ADAPT_NEEDS_REAL_THREADS & ~ADAPT_UNSEEN) == 0 &&
         (region & ADAPT_UNSEEN) && !(region & ADAPT_BIT(ADAPT_TEAM_QUERY));
}

enum adapt_class adapt_classify(adapt_effects region) {
  if (region & ADAPT_NEEDS_REAL_THREADS)
    return ADAPT_FIXED;
  return region & ADAPT_OBSTACLES ? ADAPT_FOLDABLE : ADAPT_RESIZABLE;
}

const char *adapt_class_name(enum adapt_class kind) {
  if (kind == ADAPT_RESIZABLE)
    return "resizable";
  return kind == ADAPT_FOLDABLE ? "foldable" : "fixed";
}

const char *adapt_effect_phrase(enum adapt_effect obstacle) {
  static const char *const phrases[ADAPT_CONSTRUCT] = {
      [ADAPT_THREAD_LOCAL] = "uses the thread's own state",
      [ADAPT_MAY_WAIT] = "has a loop that may wait for another thread",
      [ADAPT_LOCK_HELD] = "may hold a lock beyond one iteration or function",
      [ADAPT_STRICT_FLOAT] = "is compiled for strict floating point",
      [ADAPT_RUNTIME_CALL] = "depends on a real team",
      [ADAPT_ASSEMBLY] =
          "contains assembly or an intrinsic that may depend on the thread",
      [ADAPT_CANNOT_FOLD] =
          "sees its partition and has tasks, settings or an ordered loop",
      [ADAPT_UNKNOWN_CALLEE] = "calls code that may depend on the thread",
      [ADAPT_INDIRECT_CALL] = "calls through a pointer",
      [ADAPT_TEAM_QUERY] = "asks about its team",
      [ADAPT_ORDERED_REDUCTION] =
          "has a reduction whose result depends on the partition",
      [ADAPT_REPLICATED_EFFECT] = "has an effect that every thread repeats",
      [ADAPT_CARRIED_STATE] =
          "keeps private state from one iteration or construct to another",
      [ADAPT_RELAXED_FLOAT] =
          "has arithmetic that a copy might round differently",
      [ADAPT_NESTED_TEAM] = "contains a parallel region that is not resizable",
      [ADAPT_TOO_COMPLEX] = "has constructs that the analysis cannot follow",
  };
  return phrases[obstacle];
}
