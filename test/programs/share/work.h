// Regions of each kind, whose results check themselves.
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = 60000 };
static unsigned cells[CELLS];

static unsigned mix(unsigned i, unsigned round) {
  for (int k = 0; k < 4; k++)
    i = (i ^ i >> 7) * 2654435761u + round;
  return i;
}

static unsigned (*volatile mix_unseen)(unsigned, unsigned) = mix;

static void check_cells(unsigned round) {
  for (unsigned i = 0; i < CELLS; i += CELLS / 8 - 1)
    if (cells[i] != mix(i, round))
      abort();
}

// Each of these goes on until `beat` returns false.
static void short_regions(int (*beat)(void)) {
  for (unsigned round = 0; beat(); round++) {
#pragma omp parallel for
    for (unsigned i = 0; i < CELLS; i++)
      cells[i] = mix(i, round);
    check_cells(round);
  }
}

static void fixed_regions(int (*beat)(void)) {
  for (unsigned round = 0; beat(); round++) {
#pragma omp parallel for
    for (unsigned i = 0; i < CELLS; i++)
      cells[i] = mix_unseen(i, round);
    check_cells(round);
  }
}

// A call through a pointer would make this one fixed, so it counts its own
// beats, up to `rounds`.
#define ONE_REGION(name, function)                                             \
  static void name(unsigned long *beats, unsigned rounds) {                    \
    _Pragma("omp parallel") for (unsigned round = 0; round < rounds;           \
                                 round++) {                                    \
      _Pragma("omp for") for (unsigned i = 0; i < CELLS; i++) cells[i] =       \
          function(i, round);                                                  \
      _Pragma("omp single") {                                                  \
        check_cells(round);                                                    \
        *beats = round;                                                        \
      }                                                                        \
    }                                                                          \
  }

ONE_REGION(one_region, mix)
ONE_REGION(one_fixed_region, mix_unseen)

static const char *const kinds[] = {"short", "fixed", "whole", "whole-fixed"};

static void work(const char *kind, int (*beat)(void), unsigned long *beats,
                 unsigned rounds) {
  if (!strcmp(kind, "short"))
    short_regions(beat);
  else if (!strcmp(kind, "fixed"))
    fixed_regions(beat);
  else if (!strcmp(kind, "whole"))
    one_region(beats, rounds);
  else
    one_fixed_region(beats, rounds);
}
