// How many real threads a process's short parallel entries get.
//
// Resizing libomp's team costs several forks, so all sites share one size,
// which moves slowly. Now and then the next size up or down runs for a few
// milliseconds, and is kept if entries then take less time than their sites
// expect. Long entries hide the cost of resizing, and get every core.
#ifndef ADAPT_TEAM_SIZE_H
#define ADAPT_TEAM_SIZE_H

#include <stdbool.h>
#include <stdint.h>

#define ADAPT_LONG_ENTRY_NS 300000

struct adapt_team_model {
  uint8_t halvings, tried_halvings; // of the cores; they differ during a trial
  bool grow_next;
  uint32_t samples;
  uint64_t usual_ns, actual_ns; // of the trial so far
  uint64_t wait_ns; // of short parallel entries, until the next trial
};

// An expected time of 0 is unknown, and counts as long.
static inline bool adapt_is_long_entry(uint32_t expected_ns) {
  return expected_ns - 1 >= ADAPT_LONG_ENTRY_NS;
}

static inline uint32_t adapt_team_size(uint32_t cores, uint8_t halvings) {
  uint32_t size = (cores + (1U << halvings) - 1) >> halvings;
  return size < 2 && cores >= 2 ? 2 : size;
}

// Learns that a short parallel entry, which stands for `entries`, took `ns`.
// Returns true if it ran at a trial size, and so says nothing about its site.
bool adapt_team_observe(struct adapt_team_model *team, uint32_t cores,
                        uint64_t usual_ns, uint64_t ns, uint32_t entries);

#endif
