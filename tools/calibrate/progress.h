// Progress on stderr: one redrawn line on a terminal, and otherwise one plain
// line at the start.
#ifndef ADAPT_TOOLS_CALIBRATE_PROGRESS_H
#define ADAPT_TOOLS_CALIBRATE_PROGRESS_H

#include <stdint.h>

void adapt_start_progress(uint32_t teams, uint32_t seconds);
void adapt_show_next_team(uint32_t threads);

// `done` is the share of the current team's measurements. Cheap when no redraw
// is due.
void adapt_show_progress(double done);

// Clears the line.
void adapt_end_progress(void);

#endif
