// How many real threads a process's short parallel entries get.
//
// Resizing libomp's team costs several forks, so all sites share one size. Each
// sample says what its entries would take on every size, by a model. A size
// that would have saved enough runs on trial, and is kept if entries then take
// less time than their sites expect. Now and then the next size up or down gets
// a trial anyway, since the model knows nothing of memory bandwidth. Long
// entries hide the cost of resizing, and get every core.
#ifndef ADAPT_TEAM_SIZE_H
#define ADAPT_TEAM_SIZE_H

#include "cost-model/plan.h"

#define ADAPT_LONG_ENTRY_NS 300000
#define ADAPT_TEAM_SIZES 12

// Sizes are given as halvings of the cores.
struct adapt_team_model {
  uint8_t halvings, tried_halvings; // they differ during a trial
  bool grow_next;
  bool won, prompted; // the latest trial; by the model
  uint8_t losses;     // of consecutive trials
  uint16_t refuted;   // the sizes that have lost lately, as a bit set
  int32_t fork_error; // as in adapt_entry_facts
  uint32_t samples;
  uint64_t elapsed_ns;          // since a trial began or ended
  uint64_t usual_ns, actual_ns; // of the trial so far
  // What each size would have saved since it last was behind.
  uint64_t forgone_ns[ADAPT_TEAM_SIZES];
};

// What is known of the entries of one size at one site.
struct adapt_scaling {
  uint32_t serial_ns;            // measured or guessed
  uint32_t parallel_ns, threads; // 0 ns if not measured
};

// An expected time of 0 is unknown, and counts as long.
static inline bool adapt_is_long_entry(uint32_t expected_ns) {
  return expected_ns - 1 >= ADAPT_LONG_ENTRY_NS;
}

static inline uint32_t adapt_team_size(uint32_t cores, uint8_t halvings) {
  uint32_t size = (cores + (1U << halvings) - 1) >> halvings;
  return size < 2 && cores >= 2 ? 2 : size;
}

// The time on another team. What the work does not explain grows as forks do.
uint32_t adapt_scaled_ns(struct adapt_scaling known, uint32_t threads,
                         struct adapt_entry_facts facts);

// Learns what forks cost, from a parallel entry that was little else.
void adapt_observe_fork(struct adapt_team_model *team,
                        struct adapt_entry_facts facts,
                        struct adapt_lesson lesson);

// Whether the entry is worth resizing that team for.
bool adapt_needs_whole_team(struct adapt_entry_facts facts,
                            struct adapt_scaling known, uint8_t halvings);

// Learns from an entry of a settled band, which should take `usual_ns`.
// Returns true if it ran at a trial size, and so says nothing about its site.
bool adapt_team_observe(struct adapt_team_model *team,
                        struct adapt_entry_facts facts,
                        struct adapt_scaling known, uint32_t usual_ns,
                        struct adapt_lesson lesson);

#endif
