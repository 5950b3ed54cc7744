// What `auto` expects of a version or a team size that it has not measured.
// Times are scaled to the band's least work.
#ifndef ADAPT_FORECAST_H
#define ADAPT_FORECAST_H

#include "cost-model/site.h"

static inline uint64_t adapt_team_fork(struct adapt_entry_facts facts) {
  return adapt_fork_of(facts, facts.cores);
}

static inline uint64_t adapt_ideal_parallel(uint64_t serial_ns,
                                            struct adapt_entry_facts facts) {
  return adapt_team_fork(facts) + serial_ns / facts.cores;
}

// From other bands or the static estimate; 0 if neither can tell.
uint32_t adapt_guess_serial(const struct adapt_site_model *site, unsigned index,
                            bool bounded);

// 0 if it is not to be tried.
uint64_t adapt_guess_challenger(const struct adapt_site_model *site,
                                uint32_t delay_ns, unsigned index,
                                struct adapt_entry_facts facts);

struct adapt_scaling
adapt_band_scaling(const struct adapt_site_model *site,
                   const struct adapt_process_model *process,
                   struct adapt_entry_facts facts);

// The same, scaled to the entry's own work.
struct adapt_scaling
adapt_site_scaling(const struct adapt_site_model *site,
                   const struct adapt_process_model *process,
                   struct adapt_entry_facts facts);

#endif
