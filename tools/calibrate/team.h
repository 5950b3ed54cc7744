// The libomp team that every region of the calibration runs on.
#ifndef ADAPT_TOOLS_CALIBRATE_TEAM_H
#define ADAPT_TOOLS_CALIBRATE_TEAM_H

#include "runtime/counter.h"
#include "tools/calibrate/loops.h"

// Must come before any use of libomp. Settings could shrink a team, confine it
// or put its workers to sleep.
void adapt_forget_openmp_settings(void);

void adapt_ask_for_team(uint32_t threads);

// Returns how many threads the team really has. The kernel may put several on
// one core, so it waits until they are on `cores` different ones, or until the
// deadline.
uint32_t adapt_await_team(uint32_t cores, uint64_t deadline);

void adapt_empty_region(long begin, long end);

// Runs one parallel entry, and returns the primary thread's work in it.
uint64_t adapt_count_share(const struct adapt_loop *loop, long iterations,
                           struct adapt_count *count);

#endif
