// The claims take one core at a time, in rounds. One whose mask is full moves
// others to the free parts of theirs, as the kernel would: a search for an
// augmenting path in a bipartite matching.
#include "cost-model/share/claims.h"

enum { WORDS = ADAPT_MOST_CPUS / 64 };

struct matching {
  const struct adapt_claim *const *claims;
  uint32_t count, words;
  struct adapt_cpus taken;
  struct adapt_division *division;
};

uint32_t adapt_count_cpus(const struct adapt_cpus *cpus) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < WORDS; i++)
    if (cpus->word[i])
      count += (uint32_t)__builtin_popcountll(cpus->word[i]);
  return count;
}

static bool share_quota(const struct adapt_claim *a,
                        const struct adapt_claim *b) {
  return a->quota_group && a->quota_group == b->quota_group;
}

bool adapt_are_rivals(const struct adapt_claim *a,
                      const struct adapt_claim *b) {
  for (uint32_t i = 0; i < WORDS; i++)
    if (a->cpus.word[i] & b->cpus.word[i])
      return true;
  return share_quota(a, b);
}

static uint16_t first_cpu(uint32_t word, uint64_t bits) {
  return (uint16_t)(64 * word + (uint32_t)__builtin_ctzll(bits));
}

// Each claim on the path takes a core, and leaves one to the claim before it.
static void shift_along(struct matching *m, uint32_t at, uint16_t cpu) {
  struct adapt_division *d = m->division;
  m->taken.word[cpu / 64] |= (uint64_t)1 << cpu % 64;
  for (;; cpu = d->path[at].cpu, at = d->path[at].from) {
    d->owner[cpu] = d->path[at].claim;
    if (!at)
      return;
  }
}

// After a failure the claims that were seen stay so: none of them can reach a
// free core again.
static bool take_core(struct matching *m, uint16_t claim) {
  struct adapt_division *d = m->division;
  if (d->seen[claim])
    return false;
  uint32_t length = 1;
  d->path[0].claim = claim;
  d->seen[claim] = true;
  for (uint32_t at = 0; at < length; at++) {
    const uint64_t *mask = m->claims[d->path[at].claim]->cpus.word;
    for (uint32_t i = 0; i < m->words; i++)
      if (mask[i] & ~m->taken.word[i]) {
        shift_along(m, at, first_cpu(i, mask[i] & ~m->taken.word[i]));
        while (length)
          d->seen[d->path[--length].claim] = false;
        return true;
      }
    for (uint32_t i = 0; i < m->words; i++)
      for (uint64_t bits = mask[i]; bits; bits &= bits - 1) {
        uint16_t cpu = first_cpu(i, bits), owner = d->owner[cpu];
        if (d->seen[owner])
          continue;
        d->seen[owner] = true;
        d->path[length].claim = owner;
        d->path[length].from = (uint16_t)at;
        d->path[length++].cpu = cpu;
      }
  }
  return false;
}

static bool within_quota(const struct matching *m, uint32_t claim) {
  const struct adapt_claim *own = m->claims[claim];
  uint32_t used = 0;
  for (uint32_t i = 0; own->quota_group && i < m->count; i++)
    used += share_quota(own, m->claims[i]) ? m->division->share[i] : 0;
  return !own->quota_group || used < own->quota;
}

void adapt_divide_cores(const struct adapt_claim *const claims[],
                        uint32_t count, struct adapt_division *division) {
  struct matching m = {claims, count, .division = division};
  for (uint32_t i = 0; i < count; i++) {
    division->share[i] = 0;
    division->seen[i] = division->full[i] = false;
    for (uint32_t word = WORDS; word > m.words; word--)
      if (claims[i]->cpus.word[word - 1])
        m.words = word;
  }
  for (bool grew = true; grew;) {
    grew = false;
    for (uint32_t i = 0; i < count; i++) {
      division->full[i] = division->full[i] ||
                          division->share[i] >= claims[i]->wants ||
                          !within_quota(&m, i) || !take_core(&m, (uint16_t)i);
      division->share[i] += !division->full[i];
      grew |= !division->full[i];
    }
  }
}
