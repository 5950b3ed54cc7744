#include "tools/report/crossover.h"

#include "tools/report/kinds.h"

static int usual_version(const struct adapt_size_band *band) {
  return band->version[ADAPT_SECOND].count > band->version[ADAPT_FIRST].count;
}

// A stray entry counts for little, and a busy band for no more than any other.
static uint64_t votes_of(const struct adapt_size_band *band) {
  return adapt_least(adapt_both(band->version).count, 32);
}

// The cut that leaves the fewest votes on the wrong side.
struct adapt_crossover adapt_find_crossover(const struct adapt_site_row *row) {
  uint64_t votes[ADAPT_PAIR] = {0};
  for (size_t i = 0; i < row->bands; i++)
    votes[usual_version(&row->band[i])] += votes_of(&row->band[i]);
  if (!votes[ADAPT_FIRST] || votes[ADAPT_SECOND] <= row->kind->forced_entries)
    return (struct adapt_crossover){.pattern = ADAPT_NO_SWITCH};

  uint64_t wrong = votes[ADAPT_FIRST], fewest = UINT64_MAX;
  size_t cut = 0;
  for (size_t i = 1; i < row->bands; i++) {
    const struct adapt_size_band *below = &row->band[i - 1];
    wrong += usual_version(below) ? votes_of(below) : -votes_of(below);
    if (wrong < fewest && !usual_version(below) && usual_version(below + 1)) {
      fewest = wrong;
      cut = i;
    }
  }
  if (!cut || 4 * fewest > votes[ADAPT_FIRST] + votes[ADAPT_SECOND])
    return (struct adapt_crossover){.pattern = ADAPT_MIXED};
  return (struct adapt_crossover){
      ADAPT_SWITCHES, adapt_band_start(row->band[cut - 1].index + 1),
      adapt_band_start(row->band[cut].index)};
}

double adapt_iteration_size(const struct adapt_site_row *row) {
  return row->kind->sized_by_work ? (double)row->account.iteration_work : 1;
}
