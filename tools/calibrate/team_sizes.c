#include "tools/calibrate/team_sizes.h"

#include <string.h>

bool adapt_add_team_size(struct adapt_team_sizes *sizes, uint32_t threads) {
  uint32_t *at = sizes->threads, *end = at + sizes->count;
  while (at < end && *at < threads)
    at++;
  if (at < end && *at == threads)
    return true;
  if (sizes->count == ADAPT_MOST_TEAMS)
    return false;
  memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
  *at = threads;
  sizes->count++;
  return true;
}

static uint32_t next_size(uint32_t threads) {
  if (threads < 8)
    return threads + 1;
  return threads + threads / (threads % 3 ? 2 : 3);
}

struct adapt_team_sizes adapt_usual_team_sizes(uint32_t cores) {
  struct adapt_team_sizes sizes = {0};
  if (cores > 1)
    adapt_add_team_size(&sizes, cores);
  for (uint32_t threads = 2;
       threads < cores && adapt_add_team_size(&sizes, threads);)
    threads = next_size(threads);
  return sizes;
}
