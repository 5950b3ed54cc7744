#ifndef ADAPT_WEAK_H
#define ADAPT_WEAK_H

extern const char __ehdr_start __attribute__((weak, visibility("hidden")));

// Takes the address of a weak, hidden symbol. In place of null, gold leaves a
// missing one with the address at which the file was loaded.
static inline bool adapt_is_defined(const void *address) {
  return address && address != &__ehdr_start;
}

#endif
