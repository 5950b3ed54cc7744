// The file in shared memory through which a user's processes see each other's
// claims on the cores.
//
// Each process writes one slot and reads the rest. There is no lock that a dead
// or stopped process could hold: a slot has a checksum, and counts only while
// its owner renews it. Two that take the same slot find out at the next
// exchange, and one moves. The file is never mapped, since truncating it would
// then kill every reader.
#ifndef ADAPT_LEDGER_H
#define ADAPT_LEDGER_H

#include "cost-model/share/claims.h"

#include <limits.h>

// Change it with the meaning of a slot. Its size and its fields up to `version`
// are the same in all versions.
#define ADAPT_LEDGER_VERSION 1

// How long a claim outlasts the time at which it should have been renewed.
#define ADAPT_LEASE_NS 25000000
#define ADAPT_LONGEST_CLAIM_NS 2000000000

struct adapt_slot {
  uint64_t checksum;
  uint64_t renewed, lasts; // on the monotonic clock; `renewed` is 0 when free
  uint64_t pid_namespace;
  int32_t pid;
  uint32_t version;
  char name[16];
  union {
    struct adapt_claim claim;
    char room[1216];
  };
};

enum adapt_ledger_fault {
  ADAPT_LEDGER_SOUND,
  ADAPT_LEDGER_UNUSABLE, // errno says why
  ADAPT_LEDGER_NOT_PRIVATE,
  ADAPT_LEDGER_FOREIGN, // some other kind of file, or a damaged one
};

// One process's view. Large, but untouched beyond the slots in use.
struct adapt_ledger {
  char path[PATH_MAX];
  bool chosen; // by ADAPT_LEDGER
  struct adapt_slot own;
  uint32_t place; // of `own`, plus 1; 0 if it has none
  uint32_t count; // of slots in the copy; the unsound ones are free
  struct {
    char magic[16];
    struct adapt_slot slot[ADAPT_MOST_CLAIMS];
  } copy;
};

// Takes the path from ADAPT_LEDGER, or the user's default, unless it has one.
// Also gives a child of fork() an identity of its own, and no slot.
void adapt_join_ledger(struct adapt_ledger *ledger);

enum adapt_ledger_fault adapt_read_ledger(struct adapt_ledger *ledger);

// Reads the ledger, calls `revise` to update `own.claim` and `own.lasts`, and
// writes the slot. `revise` sees no peers if the ledger is not to be trusted.
void adapt_exchange_claims(struct adapt_ledger *ledger, uint64_t now,
                           void (*revise)(void *state), void *state);

void adapt_leave_ledger(struct adapt_ledger *ledger);

// Whether the slot is in use, by this version in this PID namespace.
bool adapt_is_legible(const struct adapt_ledger *ledger,
                      const struct adapt_slot *slot);

// Whether the slot is another process's, and holds what it says.
bool adapt_is_peer(const struct adapt_ledger *ledger,
                   const struct adapt_slot *slot, uint64_t now);

#endif
