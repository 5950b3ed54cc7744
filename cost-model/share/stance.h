// What a process does about the other claims on its cores: fold to its share,
// or wait and then have them all for a turn.
#ifndef ADAPT_SHARE_STANCE_H
#define ADAPT_SHARE_STANCE_H

#include "cost-model/share/claims.h"
#include "cost-model/share/fold_or_wait.h"

#define ADAPT_TURN_NS 12000000
#define ADAPT_LONGEST_WAIT_NS 500000000

// A step between barriers that takes this long loses little to time slices.
#define ADAPT_COARSE_STEP_NS 1000000

// Whether an entry that takes this long on the process's share, or an unknown
// time for 0, starts with its whole team. Without barriers that team sleeps
// when idle, and needs no telling when the cores come back; with them it is
// worth supervising.
static inline bool adapt_keeps_team(uint64_t ns, bool barriers) {
  return !ns || ns >= (barriers ? 10 : 1) * (uint64_t)ADAPT_COARSE_STEP_NS;
}

struct adapt_terms {
  enum adapt_share_rule rule;
  uint32_t most_folds;
  // A fixed team can only wait or run beside the others, and its caller has
  // measured which is better.
  bool fixed_waits;
  // The process has let a turn lapse, as one does that depends on its rivals.
  bool never_waits;
};

struct adapt_outlook {
  bool all_fixed;   // of its rivals
  bool invited;     // one of them takes turns
  uint64_t wait_ns; // at least, while the claim is ADAPT_CLAIM_WAITING
};

// Sets the state, holding and rivals of `own`, which is among the claims. All
// processes list those in the same order.
struct adapt_outlook adapt_take_stance(struct adapt_claim *own,
                                       const struct adapt_claim *claims[],
                                       uint32_t count, struct adapt_terms terms,
                                       uint64_t now,
                                       struct adapt_division *division);

#endif
