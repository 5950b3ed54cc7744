#ifndef ADAPT_TOOLS_CALIBRATE_TEAM_SIZES_H
#define ADAPT_TOOLS_CALIBRATE_TEAM_SIZES_H

#include "cost-model/calibration.h"

struct adapt_team_sizes {
  uint32_t count;
  uint32_t threads[ADAPT_MOST_TEAMS]; // strictly rising
};

// False if the size is new and there is no room for it.
bool adapt_add_team_size(struct adapt_team_sizes *sizes, uint32_t threads);

// 2 to 8, then two sizes an octave, and `cores` itself. None for one core.
struct adapt_team_sizes adapt_usual_team_sizes(uint32_t cores);

#endif
