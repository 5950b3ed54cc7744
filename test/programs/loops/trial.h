// Trip counts, guarded memory and hashes for the programs that test loops.
#ifndef ADAPT_TEST_TRIAL_H
#define ADAPT_TEST_TRIAL_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// External, so that the compiler knows nothing about the arguments.
#define KERNEL __attribute__((noinline))
// The plugin leaves code that is optimised for size, so a fault in it cannot
// hide in the code that looks for one.
#define SUPPORT __attribute__((noinline, minsize, unused)) static

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { LONGEST = 2053 };

// Every count up to 70 reaches each remainder of a scalar kernel. The longer
// ones fill the stages of a vectorised kernel, and make looking ahead pay.
SUPPORT int next_trip_count(int n) {
  return n < 70 || n == LONGEST ? n + 1 : n < 1100 ? n * 3 / 2 + 1 : LONGEST;
}

#define EACH_TRIP_COUNT(n)                                                     \
  for (int(n) = 0; (n) <= LONGEST; (n) = next_trip_count(n))

// Returns zeroed memory that starts or ends at an inaccessible page.
SUPPORT void *guarded(size_t bytes, int at_end) {
  size_t page = sysconf(_SC_PAGESIZE), span = (bytes + page - 1) / page * page;
  char *base = (char *)mmap(0, span + 2 * page, PROT_NONE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (base == MAP_FAILED ||
      (span && mprotect(base + page, span, PROT_READ | PROT_WRITE)))
    abort();
  return base + page + (at_end ? span - bytes : 0);
}

// Fills memory with bits that differ from call to call.
SUPPORT void *scrambled(void *memory, size_t bytes) {
  static uint64_t state;
  size_t done = 0;
  for (; done + 8 <= bytes; done += 8) {
    state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9u + 1;
    memcpy((char *)memory + done, &state, 8);
  }
  for (; done < bytes; done++)
    ((unsigned char *)memory)[done] = state >> done % 8 * 8;
  return memory;
}

static uint64_t observed;

static inline void observe(uint64_t value) {
  observed = (observed ^ observed >> 31 ^ value) * 0x9e3779b97f4a7c15u + 1;
}

SUPPORT void observe_bytes(const void *memory, size_t bytes) {
  size_t done = 0;
  for (uint64_t word; done + 8 <= bytes; done += 8) {
    memcpy(&word, (const char *)memory + done, 8);
    observe(word);
  }
  for (; done < bytes; done++)
    observe(((const unsigned char *)memory)[done]);
}

// Prints a hash of what was observed since the last report. After a crash, the
// first line that is missing names the culprit.
SUPPORT void report(const char *name) {
  printf("%s %016llx\n", name, (unsigned long long)observed);
  fflush(stdout);
  observed = 0;
}

SUPPORT void report_kernel(unsigned index) {
  printf("kernel %u", index);
  report("");
}

#endif
