// The executable and each shared object carry their own copy of each part of
// the runtime. This lets the copies find common state, whatever their symbols'
// visibility. Copies of different versions share nothing.
#ifndef ADAPT_PROCESS_H
#define ADAPT_PROCESS_H

enum adapt_shared {
  ADAPT_SHARED_JOURNAL,
  // These are not null once a bad value has had its line.
  ADAPT_SHARED_BAD_POLICY,
  ADAPT_SHARED_BAD_SHARE,
  ADAPT_SHARED_BAD_COUNTER,
  ADAPT_SHARED_BAD_OFFLOAD,
  ADAPT_SHARED_CLAIM,
  ADAPT_SHARED_GATE,
  ADAPT_SHARED_SLOTS
};

// What a loaded copy has shared, or null. Two copies that race may both find
// nothing; the loader runs constructors one at a time.
void *adapt_find_shared(enum adapt_shared slot);

void adapt_share(enum adapt_shared slot, void *state);

#endif
