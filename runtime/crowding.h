// Runs a region that keeps its real team, which may lack cores: it has too many
// threads, or other processes are in its way. Its threads then spin and yield,
// sleep, or take turns with those processes, whichever measures best. An entry
// that lasts reconsiders at its barriers.
#ifndef ADAPT_CROWDING_H
#define ADAPT_CROWDING_H

#include "runtime/entry.h"

// Once, after adapt_settings has been read.
void adapt_watch_barriers(void);

// For a team of at least 2.
void adapt_run_real_team(struct adapt_entry *entry);

#endif
