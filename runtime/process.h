// The executable and each shared object carry their own copy of the runtime.
// This lets the copies find one piece of state, whatever their symbols'
// visibility.
#ifndef ADAPT_PROCESS_H
#define ADAPT_PROCESS_H

// What a loaded copy has shared, or null. Calls must not race with
// adapt_share(); the loader runs constructors one at a time.
void *adapt_find_shared(void);

void adapt_share(void *state);

#endif
