#include "runtime/timeline.h"

#include "runtime/relaxed.h"

enum { FIRST_SHIFT = 16 };

unsigned adapt_step_shift(uint64_t elapsed_ns) {
  unsigned shift = FIRST_SHIFT;
  while (elapsed_ns >> shift >= ADAPT_STEPS)
    shift++;
  return shift;
}

// Of the steps that become one after this many more doublings.
static uint64_t merged(const struct adapt_timeline *timeline,
                       unsigned doublings, uint64_t step, int version) {
  uint64_t entries = 0;
  for (uint64_t at = step << doublings;
       at < ADAPT_STEPS && at >> doublings == step; at++)
    entries += adapt_peek(&timeline->entries[at][version]);
  return entries;
}

void adapt_mark_timeline(struct adapt_timeline *timeline, uint64_t elapsed_ns,
                         bool second, uint64_t entries) {
  uint8_t had = adapt_peek(&timeline->doublings);
  uint64_t step = elapsed_ns >> (FIRST_SHIFT + had);
  if (step >= ADAPT_STEPS) {
    uint8_t needed = (uint8_t)(adapt_step_shift(elapsed_ns) - FIRST_SHIFT);
    if (!atomic_compare_exchange_strong(&timeline->doublings, &had, needed))
      return;
    for (unsigned at = 0; at < ADAPT_STEPS; at++)
      for (int version = 0; version < ADAPT_VERSIONS; version++)
        adapt_poke(&timeline->entries[at][version],
                   merged(timeline, needed - had, at, version));
    step = elapsed_ns >> (FIRST_SHIFT + needed);
  }
  _Atomic uint64_t *count = &timeline->entries[step][second];
  adapt_poke(count, adapt_peek(count) + entries);
}

void adapt_spell_timeline(const struct adapt_timeline *timeline,
                          uint64_t elapsed_ns, char text[ADAPT_STEPS + 1]) {
  unsigned shift = adapt_step_shift(elapsed_ns);
  unsigned own = FIRST_SHIFT + adapt_peek(&timeline->doublings);
  unsigned doublings = shift > own ? shift - own : 0, length = 0;
  for (unsigned step = 0; step < ADAPT_STEPS; step++) {
    uint64_t second = merged(timeline, doublings, step, 1);
    uint64_t all = merged(timeline, doublings, step, 0) + second;
    text[step] = (char)(all ? '0' + (9 * second + all / 2) / all : '-');
    length = all ? step + 1 : length;
  }
  text[length] = 0;
}
