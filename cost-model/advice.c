#include "cost-model/advice.h"

const char *adapt_obstacle_name(enum adapt_effect obstacle) {
  static const char *const names[ADAPT_CONSTRUCT] = {
      [ADAPT_THREAD_LOCAL] = "ThreadLocal",
      [ADAPT_MAY_WAIT] = "MayWait",
      [ADAPT_LOCK_HELD] = "LockHeld",
      [ADAPT_STRICT_FLOAT] = "StrictFloatingPoint",
      [ADAPT_RUNTIME_CALL] = "RuntimeCall",
      [ADAPT_ASSEMBLY] = "Assembly",
      [ADAPT_CANNOT_FOLD] = "CannotFold",
      [ADAPT_UNKNOWN_CALLEE] = "UnknownCallee",
      [ADAPT_INDIRECT_CALL] = "IndirectCall",
      [ADAPT_TEAM_QUERY] = "TeamQuery",
      [ADAPT_ORDERED_REDUCTION] = "OrderedReduction",
      [ADAPT_REPLICATED_EFFECT] = "ReplicatedEffect",
      [ADAPT_CARRIED_STATE] = "CarriedState",
      [ADAPT_RELAXED_FLOAT] = "RelaxedFloatingPoint",
      [ADAPT_NESTED_TEAM] = "NestedTeam",
      [ADAPT_TOO_COMPLEX] = "TooComplex",
  };
  return names[obstacle];
}

const char *adapt_obstacle_remedy(enum adapt_effect obstacle) {
  static const char *const remedies[ADAPT_CONSTRUCT] = {
      [ADAPT_THREAD_LOCAL] =
          "use a private variable, or pass the value as an argument",
      [ADAPT_MAY_WAIT] = "synchronise with a barrier or an ordered construct",
      [ADAPT_LOCK_HELD] = "release each lock in the block that takes it",
      [ADAPT_STRICT_FLOAT] =
          "limit FENV_ACCESS or -ffp-model=strict to the code that needs it",
      [ADAPT_RUNTIME_CALL] =
          "move the call out of the region, or drop the clause",
      [ADAPT_ASSEMBLY] = "write it in the source language",
      [ADAPT_CANNOT_FOLD] =
          "move thread numbers, floating-point reductions and code "
          "outside worksharing to another region",
      [ADAPT_UNKNOWN_CALLEE] =
          "build the callee with the plugin, into the same program or library, "
          "or set OMP_DYNAMIC=true",
      [ADAPT_INDIRECT_CALL] =
          "call the function by name, or set OMP_DYNAMIC=true",
      [ADAPT_TEAM_QUERY] = "divide the work with a worksharing loop and "
                           "combine it with a reduction",
      [ADAPT_ORDERED_REDUCTION] =
          "reduce integers, and only with the operator that the clause names",
      [ADAPT_REPLICATED_EFFECT] =
          "move it into a worksharing loop or a single construct",
      [ADAPT_CARRIED_STATE] = "declare the variable inside the loop body",
      [ADAPT_RELAXED_FLOAT] = "compile it without -ffast-math, "
                              "-ffp-contract=fast, -fveclib or a simd "
                              "reduction",
      [ADAPT_NESTED_TEAM] = "see the remark for that region",
      [ADAPT_TOO_COMPLEX] =
          "put the worksharing constructs directly in the region",
  };
  return remedies[obstacle];
}

const char *adapt_reason_text(enum adapt_reason reason) {
  static const char *const reasons[ADAPT_REASONS] = {
      [ADAPT_UNDECIDED] = "not chosen",
      [ADAPT_ESTIMATED_SMALL] = "estimated too small to pay for a fork",
      [ADAPT_ESTIMATED_LARGE] = "estimated large enough to pay for a fork",
      [ADAPT_NOT_BOUNDED] = "the work is not known on entry and may be large",
      [ADAPT_TEAM_NOT_STARTED] =
          "too little work so far to pay for starting threads",
      [ADAPT_MEASURED_FASTER] = "measured faster",
      [ADAPT_LONG_TAIL] = "some entries are long and their size is not known",
      [ADAPT_ON_TRIAL] = "tried, to measure it",
      [ADAPT_SET_BY_POLICY] = "set by the policy",
      [ADAPT_TEAM_OF_ONE] = "the program asks for one thread",
      [ADAPT_WORKER_STACK] = "may need more stack than the calling thread has",
      [ADAPT_ONE_CORE] = "the process can use only one core",
      [ADAPT_UNKNOWN_TEAM] = "cannot be folded under these settings",
      [ADAPT_OBSTRUCTED] = "keeps its real team",
      [ADAPT_NOT_COMPARED] = "too few iterations so far to compare",
      [ADAPT_CORES_SHARED] = "other processes were using the cores",
      [ADAPT_UNDER_THRESHOLD] = "under the static threshold",
      [ADAPT_NOT_FILTERED] = "over the static threshold, or a nest of loops",
      [ADAPT_COUNTED_SMALL] = "its first entry counted little work",
      [ADAPT_COUNTED_LARGE] = "its first entry counted enough work",
      [ADAPT_ESTIMATED_FASTER] = "estimated faster",
      [ADAPT_DEVICE_ONLY] = "stays on the device",
      [ADAPT_DEVICE_UNTRIED] = "the first entry shows that the device works",
      [ADAPT_DATA_ON_DEVICE] = "its data may be on the device already",
      [ADAPT_MAPS_OVERLAP] = "its maps overlap, or one is empty",
      [ADAPT_NO_DEVICE] = "the default device is the host",
      [ADAPT_MANDATORY] = "OMP_TARGET_OFFLOAD is mandatory",
      [ADAPT_NOT_WAITED_FOR] = "has nowait, and is not tiny",
  };

  return reasons[reason];
}
