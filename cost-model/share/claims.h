// What processes claim of one machine, and how its cores divide among them.
//
// Every process works this out for itself from the same claims, so nobody
// arbitrates and nobody holds a lock. Cores are only counted. Affinity masks
// matter because they limit who can stand in whose way.
#ifndef ADAPT_SHARE_CLAIMS_H
#define ADAPT_SHARE_CLAIMS_H

#include <stdint.h>

// The most that Linux can be built for.
#define ADAPT_MOST_CPUS 8192
#define ADAPT_MOST_CLAIMS 1024

struct adapt_cpus {
  uint64_t word[ADAPT_MOST_CPUS / 64];
};

enum adapt_claim_state {
  ADAPT_CLAIM_FITS,    // its team has all the cores that it wants
  ADAPT_CLAIM_FOLDED,  // onto fewer threads
  ADAPT_CLAIM_CROWDED, // it cannot fold, and runs beside the others
  ADAPT_CLAIM_TURN,    // it has its cores until `until`
  ADAPT_CLAIM_WAITING, // for its turn
  ADAPT_CLAIM_STATES
};

struct adapt_claim {
  uint64_t since, until; // of the state; `until` only for a turn
  uint64_t quota_group;  // claims with the same one share `quota`; 0 for none
  uint32_t quota, wants, holds;
  uint32_t load;   // cores that it has found other processes to keep busy
  uint32_t rivals; // claims that keep it from having all that it wants
  uint8_t state;
  bool fixed; // its latest region could not fold
  struct adapt_cpus cpus;
};

// Room to work in.
struct adapt_division {
  uint32_t share[ADAPT_MOST_CLAIMS];
  uint16_t owner[ADAPT_MOST_CPUS];
  struct {
    uint16_t claim, from, cpu;
  } path[ADAPT_MOST_CLAIMS];
  bool seen[ADAPT_MOST_CLAIMS], full[ADAPT_MOST_CLAIMS];
};

static inline bool adapt_has_cpu(const struct adapt_cpus *cpus, uint32_t cpu) {
  return cpu < ADAPT_MOST_CPUS && cpus->word[cpu / 64] >> cpu % 64 & 1;
}

uint32_t adapt_count_cpus(const struct adapt_cpus *cpus);

// Whether the two can take cores from each other.
bool adapt_are_rivals(const struct adapt_claim *a, const struct adapt_claim *b);

// Fills `share` with the max-min fair division: no claim can get another core
// except from one that has no more. Earlier claims get the odd ones, and a
// share is 0 when there are more claims than cores.
void adapt_divide_cores(const struct adapt_claim *const claims[],
                        uint32_t count, struct adapt_division *division);

#endif
