// Seeded sequences of region entries, with the truth about each.
#ifndef ADAPT_TOOLS_POLICY_TRACE_H
#define ADAPT_TOOLS_POLICY_TRACE_H

#include "tools/dice.h"

#include <stddef.h>

enum { ADAPT_MOST_TRACED_SITES = 96, ADAPT_TRACES = 10 };

struct adapt_traced_site {
  double work_per_ns;         // of the static estimate, with its error
  double instructions_per_ns; // on one thread
  bool bounded, flat;
  bool streams; // limited by memory, so a quarter of the cores is as fast
};

struct adapt_traced_entry {
  float serial_ns;
  float misreading, interruption_ns; // of a measurement
  uint8_t site;
  bool disturbed; // the machine's forks are slow for the time being
};

struct adapt_trace {
  struct adapt_traced_site site[ADAPT_MOST_TRACED_SITES];
  struct adapt_traced_entry *entry; // the owner frees it
  size_t sites, count, room;
  struct adapt_dice dice;
  double noise; // the deviation of a measurement's logarithm
};

// Ends with a null.
extern const char *const adapt_trace_names[ADAPT_TRACES + 1];

struct adapt_traced_site adapt_draw_site(struct adapt_dice *dice);

void adapt_make_trace(struct adapt_trace *trace, unsigned which, uint32_t seed,
                      double noise);

#endif
