// How a fixed region's threads wait when they outnumber the cores.
#ifndef ADAPT_WAITING_H
#define ADAPT_WAITING_H

#include "runtime/site.h"

struct adapt_crowding {
  int blocktime; // to restore; negative if it was not changed
};

struct adapt_crowding adapt_begin_crowding(struct adapt_site *site);
void adapt_end_crowding(struct adapt_crowding crowding);

#endif
