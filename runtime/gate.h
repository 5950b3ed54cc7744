// Keeps a host entry apart from whatever maps the data that it writes.
//
// Target constructs that run at once share one device copy of common data. If
// one ran on the host instead, the other would copy stale data over its
// results.
#ifndef ADAPT_GATE_H
#define ADAPT_GATE_H

#include "runtime/abi.h"

struct adapt_ticket {
  struct adapt_ticket *next;
  bool on_host;
  uint64_t written; // on the host
  struct adapt_maps maps;
};

// False, with nothing to leave, if a device is being given data that the entry
// writes.
bool adapt_enter_on_host(struct adapt_ticket *ticket,
                         const struct adapt_maps *maps, uint64_t written);

// Waits for the host entries that write the data, which wait for nothing.
void adapt_enter_on_device(struct adapt_ticket *ticket,
                           const struct adapt_maps *maps);

void adapt_leave_gate(struct adapt_ticket *ticket);

#endif
