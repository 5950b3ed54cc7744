#include "cost-model/effects.h"

adapt_effects adapt_effects_of_call(adapt_effects callee, unsigned call) {
  adapt_effects effects = callee;
  if (call & ADAPT_CALL_FORKED) {
    // The inner team has its own constructs, but whether it is active, and so
    // its size, depends on the outer one.
    effects &= ADAPT_NEEDS_REAL_THREADS | ~ADAPT_OBSTACLES;
    effects &= ~ADAPT_BIT(ADAPT_CONSTRUCT);
    if (adapt_classify(callee) != ADAPT_RESIZABLE)
      effects |= ADAPT_BIT(ADAPT_NESTED_TEAM);
    if (callee & ADAPT_BIT(ADAPT_POLLS_AS_TEAM))
      effects |= ADAPT_BIT(ADAPT_MAY_WAIT);
  }
  if (effects & ADAPT_BIT(ADAPT_SYNCHRONISED)) {
    if (call & ADAPT_CALL_POLLED)
      effects |= ADAPT_BIT(ADAPT_MAY_WAIT);
    if (call & ADAPT_CALL_POLLED_AS_TEAM)
      effects |= ADAPT_BIT(ADAPT_POLLS_AS_TEAM);
  }
  if ((call & ADAPT_CALL_LOCKED) && (effects & ADAPT_BIT(ADAPT_CONSTRUCT)))
    effects |= ADAPT_BIT(ADAPT_LOCK_HELD);
  return effects;
}

adapt_effects adapt_effects_of_recursion(adapt_effects members) {
  return adapt_effects_of_call(members, ADAPT_CALL_POLLED) |
         ADAPT_BIT(ADAPT_DEEP_STACK);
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
