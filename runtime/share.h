// The process's claim on the machine's cores, by ADAPT_SHARE.
//
// Entries that want a team ask here. Every few milliseconds one of them also
// reviews the claim, against the load and the ledger; no thread or timer runs
// between entries, so a process that stops asking soon holds nothing.
#ifndef ADAPT_RUNTIME_SHARE_H
#define ADAPT_RUNTIME_SHARE_H

#include <stdint.h>

struct adapt_core_demand {
  uint32_t cores;       // at least 2, and at most the usable ones
  uint32_t expected_ns; // until the process asks again; 0 if short or unknown
  bool fixed, waits;    // `waits` is for a fixed team under ADAPT_SHARE=auto
  bool outnumbered;     // it runs more threads than that
};

struct adapt_grant {
  alignas(8) uint32_t cores;  // 0 until adapt_await_turn() has returned
  uint16_t rivals;            // processes in the ledger that are in the way
  bool rivals_fixed, invited; // as in adapt_outlook
};

// Once, after adapt_settings has been read.
void adapt_start_sharing(void);

struct adapt_grant adapt_claim_cores(struct adapt_core_demand demand);

// Sleeps, for at most ADAPT_LONGEST_WAIT_NS.
struct adapt_grant adapt_await_turn(struct adapt_core_demand demand);

// As of the latest review.
bool adapt_has_rivals(void);

// Set while the claim stands for a long entry. That may end sooner than
// expected, and must then shorten it.
extern _Atomic bool adapt_long_claim;
void adapt_shorten_claim(void);

#endif
