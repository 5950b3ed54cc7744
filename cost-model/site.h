// The policy `auto`: which version of a region to run, learned from timings.
//
// Each band of a site's sizes learns alone, by the trials of trial.h. Bands
// that want the same trial join in one round, because a lone trial mostly
// measures the cost of moving data between caches.
#ifndef ADAPT_SITE_H
#define ADAPT_SITE_H

#include "cost-model/team_size.h"
#include "cost-model/work.h"

// Bounded work under this cannot pay for a fork even if the estimate is several
// times too low, so it needs no timing.
#define ADAPT_TINY_WORK ((uint64_t)250 * ADAPT_WORK_PER_NS)

// The longest predicted time of a serial entry that is run only to be measured.
#define ADAPT_LARGE_NS 64000

struct adapt_band {
  // Times are scaled to the band's least work. Zero means not measured.
  uint32_t ns[ADAPT_VERSIONS];
  struct adapt_samples samples;
  uint32_t round;   // the latest that it has considered joining
  uint32_t lost_ns; // by the latest trial
  int64_t credit_ns;
  // Time that the coarse clock saw pass inside serial entries.
  uint64_t tail_ns, tail_entries;
  uint64_t hold;    // entries to stay parallel for the tail's sake
  uint32_t peak_ns; // of the parallel time, since it last fell
  uint8_t news;     // the latest that it has heard
  uint16_t threads; // that the parallel time is for
  uint8_t tail_events, holds;
  uint8_t losses; // of consecutive trials
  bool incumbent; // enum adapt_version
  uint8_t reason;
  bool on_trial, would_join;
};

struct adapt_site_model {
  struct adapt_band band[ADAPT_BANDS];
};

// What the sites of a process have in common.
struct adapt_process_model {
  uint32_t round[ADAPT_VERSIONS]; // how many have tried each version
  uint8_t news[ADAPT_VERSIONS];   // how often each has become more promising
  bool team_started;
  uint32_t delay_ns;   // that forks have lately taken over their usual cost
  uint64_t forgone_ns; // what a running team would have saved so far
};

// The plan for the band of an entry that is about to run.
struct adapt_plan adapt_site_plan(struct adapt_site_model *site,
                                  struct adapt_process_model *process,
                                  struct adapt_entry_facts facts);

// What an entry of this size has been taking in its band's settled version; 0
// if the band is running some other version.
uint32_t adapt_site_usual_ns(const struct adapt_site_model *site, uint64_t work,
                             enum adapt_version version);

// Learns that an entry took `ns`. It stands for `entries` entries of its band.
struct adapt_plan adapt_site_observe(struct adapt_site_model *site,
                                     struct adapt_process_model *process,
                                     struct adapt_entry_facts facts,
                                     enum adapt_version version, uint64_t ns,
                                     uint32_t entries);

// Learns that the coarse clock advanced by `ns` during a watched entry, the
// last of `entries` since the previous lesson.
struct adapt_plan adapt_site_overran(struct adapt_site_model *site,
                                     struct adapt_process_model *process,
                                     struct adapt_entry_facts facts,
                                     uint64_t ns, uint32_t entries);

#endif
