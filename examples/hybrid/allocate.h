// Memory, or the end of the program.
#ifndef HYBRID_ALLOCATE_H
#define HYBRID_ALLOCATE_H

#include <err.h>
#include <stdlib.h>

static inline void *reallocate(void *old, size_t count, size_t size) {
  void *memory = reallocarray(old, count ? count : 1, size);
  if (!memory)
    errx(EXIT_FAILURE, "out of memory: cannot get another %.0f MiB",
         (double)count * (double)size / (1 << 20));
  return memory;
}

static inline void *allocate(size_t count, size_t size) {
  return reallocate(NULL, count, size);
}

#endif
