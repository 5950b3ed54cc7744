// How a team's threads wait: in libomp, and in the program's own polling loops.
#ifndef ADAPT_WAITING_H
#define ADAPT_WAITING_H

#include <stdint.h>

// Bracket a fork. The first returns what the second needs.
int adapt_begin_team(uint32_t size, bool sleeps);
void adapt_end_team(int blocktime);

// Creates the calling thread's workers, unless it has had a team, whose
// thread-local data another size could lose.
void adapt_start_workers(void *ident, uint32_t threads);

// Puts the calling thread's workers to sleep if, with it, more than `cores` may
// be spinning. Only outside any active team.
void adapt_park_workers(void *ident, uint32_t cores);

// Polling loops yield while the team lacks cores. The latest team decides for
// all.
void adapt_set_polling(bool crowded, bool oversubscribed);

// One turn of such a loop.
void adapt_poll(void);

#endif
