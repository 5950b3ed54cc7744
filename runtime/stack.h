#ifndef ADAPT_STACK_H
#define ADAPT_STACK_H

// Whether the calling thread has about as much stack left as libomp gives a
// worker.
bool adapt_has_workers_room(void);

#endif
