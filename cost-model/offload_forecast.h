// What a target region is expected to take on the host and on the device. Times
// are in ticks, for the least size of the entry's band.
#ifndef ADAPT_OFFLOAD_FORECAST_H
#define ADAPT_OFFLOAD_FORECAST_H

#include "cost-model/offload.h"

struct adapt_outlook {
  uint64_t likely, hope;
};

// From the band's own times, the nearest band that has one, or the facts.
struct adapt_outlook
adapt_offload_outlook(const struct adapt_offload_site *site,
                      struct adapt_entry_facts facts,
                      enum adapt_version version);

// An entry's measured time, as its band keeps it.
uint32_t adapt_offload_ticks(struct adapt_entry_facts facts,
                             enum adapt_version version, uint64_t ns);

#endif
