#include "cost-model/forecast.h"

#include <stddef.h>

uint32_t adapt_guess_serial(const struct adapt_site_model *site, unsigned index,
                            bool bounded) {
  // Far bands sit in another level of the cache, or are mostly overhead.
  for (unsigned distance = 1; distance <= 8; distance++) {
    unsigned sides[] = {index + distance, index - distance};
    for (size_t i = 0; i < 2; i++)
      if (sides[i] < ADAPT_BANDS && site->band[sides[i]].ns[ADAPT_SERIAL])
        return adapt_rescale(site->band[sides[i]].ns[ADAPT_SERIAL],
                             adapt_least_size(sides[i]),
                             adapt_least_size(index));
  }
  return bounded ? adapt_saturate(adapt_least_size(index) / ADAPT_WORK_PER_NS)
                 : 0;
}

struct adapt_scaling
adapt_band_scaling(const struct adapt_site_model *site,
                   const struct adapt_process_model *process,
                   struct adapt_entry_facts facts) {
  unsigned index = adapt_band_of(facts.work);
  const struct adapt_band *band = &site->band[index];
  uint64_t serial = band->ns[ADAPT_SERIAL], parallel = band->ns[ADAPT_PARALLEL];
  if (!serial)
    serial = adapt_guess_serial(site, index, facts.bounded);
  if (parallel && !band->ns[ADAPT_SERIAL]) {
    facts.cores = band->threads;
    uint64_t overhead =
        (facts.bounded ? 2 : 1) * adapt_team_fork(facts) + process->delay_ns;
    serial = adapt_most(serial, (parallel - adapt_least(parallel, overhead)) *
                                    band->threads);
    serial = adapt_least(serial,
                         (parallel - adapt_least(parallel - parallel / 16,
                                                 adapt_team_fork(facts) / 2)) *
                             band->threads);
  }
  return (struct adapt_scaling){adapt_saturate(serial), (uint32_t)parallel,
                                band->threads};
}

struct adapt_scaling
adapt_site_scaling(const struct adapt_site_model *site,
                   const struct adapt_process_model *process,
                   struct adapt_entry_facts facts) {
  struct adapt_scaling known = adapt_band_scaling(site, process, facts);
  uint64_t least = adapt_least_size(adapt_band_of(facts.work));
  uint64_t work = adapt_most(facts.work, least);
  known.serial_ns = adapt_rescale(known.serial_ns, least, work);
  if (known.parallel_ns)
    known.parallel_ns = adapt_rescale(known.parallel_ns, least, work);
  return known;
}

// On a large team the fork may hide a long entry, or no work at all. It is
// taken to be none once the forks have cost several times what finding out
// could.
static bool may_be_empty(const struct adapt_band *band, uint32_t delay_ns,
                         struct adapt_entry_facts facts, uint64_t at_stake) {
  unsigned caution = facts.bounded ? 7 : band->ns[ADAPT_SERIAL] ? 4 : 1;
  return band->ns[ADAPT_PARALLEL] < 4 * adapt_team_fork(facts) + delay_ns &&
         !(facts.bounded && band->ns[ADAPT_SERIAL]) &&
         band->tail_entries * adapt_team_fork(facts) >
             at_stake << (caution + band->losses);
}

static uint64_t expected_of_serial(const struct adapt_site_model *site,
                                   uint32_t delay_ns, unsigned index,
                                   struct adapt_entry_facts facts) {
  const struct adapt_band *band = &site->band[index];
  uint64_t serial = band->ns[ADAPT_SERIAL], at_stake = serial;
  uint64_t parallel = band->ns[ADAPT_PARALLEL];
  if (!serial || serial > 2 * parallel * facts.cores) {
    serial = (parallel -
              adapt_least(parallel - 1, adapt_team_fork(facts) + delay_ns)) *
             facts.cores;
    at_stake = (parallel - adapt_least(parallel - 1,
                                       adapt_team_fork(facts) / 2 + delay_ns)) *
               facts.cores;
    uint64_t expected = adapt_guess_serial(site, index, facts.bounded);
    if (facts.bounded && expected < parallel)
      at_stake = serial = adapt_least(serial, expected);
    else if (facts.bounded)
      at_stake = serial =
          adapt_most(serial, adapt_least(parallel * facts.cores, expected) / 2);
  }
  if (at_stake <= ADAPT_LARGE_NS ||
      (band->ns[ADAPT_SERIAL] && at_stake < parallel))
    return serial;
  return may_be_empty(band, delay_ns, facts, at_stake);
}

uint64_t adapt_guess_challenger(const struct adapt_site_model *site,
                                uint32_t delay_ns, unsigned index,
                                struct adapt_entry_facts facts) {
  const struct adapt_band *band = &site->band[index];
  uint64_t serial = band->ns[ADAPT_SERIAL];
  uint64_t parallel = band->ns[ADAPT_PARALLEL];
  if (band->incumbent == ADAPT_PARALLEL)
    return expected_of_serial(site, delay_ns, index, facts);
  if (serial <= adapt_ideal_parallel(serial, facts) * 3 / 4)
    return 0;
  return parallel ? parallel : adapt_ideal_parallel(serial, facts) + delay_ns;
}
