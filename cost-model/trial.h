// How any site learns which of its versions is fastest.
//
// A site runs its incumbent version and times a sample of the work. Now and
// then it tries another version for a short run of samples, and pays for that
// with a small share of the time that it has run. site.h applies this to
// parallel regions and ahead.h to loops; each knows which version is worth
// trying and what a trial costs.
//
// Everything is integer arithmetic: the host may trap on, or test for,
// floating-point exceptions.
#ifndef ADAPT_TRIAL_H
#define ADAPT_TRIAL_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ADAPT_BANDS 72
#define ADAPT_RECENT 5

// The fewest samples whose median survives an outlier.
#define ADAPT_SETTLED_SAMPLES 3
// Of these, the first three only warm the caches.
#define ADAPT_TRIAL_SAMPLES 8

enum adapt_reason {
  ADAPT_UNDECIDED,
  ADAPT_ESTIMATED_SMALL,
  ADAPT_ESTIMATED_LARGE,
  ADAPT_NOT_BOUNDED,
  ADAPT_TEAM_NOT_STARTED,
  ADAPT_MEASURED_FASTER,
  ADAPT_LONG_TAIL,
  ADAPT_ON_TRIAL,
  ADAPT_SET_BY_POLICY,
  ADAPT_TEAM_OF_ONE,
  ADAPT_ONE_CORE,
  ADAPT_WORKER_STACK,
  ADAPT_UNKNOWN_TEAM,
  ADAPT_OBSTRUCTED,
  ADAPT_NOT_COMPARED,
  ADAPT_CORES_SHARED,
  ADAPT_UNDER_THRESHOLD,
  ADAPT_NOT_FILTERED,
  ADAPT_COUNTED_SMALL,
  ADAPT_COUNTED_LARGE,
  ADAPT_ESTIMATED_FASTER,
  ADAPT_DEVICE_ONLY,
  ADAPT_DEVICE_UNTRIED,
  ADAPT_DATA_ON_DEVICE,
  ADAPT_MAPS_OVERLAP,
  ADAPT_NO_DEVICE,
  ADAPT_MANDATORY,
  ADAPT_NOT_WAITED_FOR,
  ADAPT_REASONS
};

// The latest times of the version that is running.
struct adapt_samples {
  uint32_t recent[ADAPT_RECENT];
  uint32_t count;
};

static inline uint64_t adapt_least(uint64_t a, uint64_t b) {
  return a < b ? a : b;
}

static inline uint64_t adapt_most(uint64_t a, uint64_t b) {
  return a > b ? a : b;
}

// Never 0, which stands for a time that has not been measured.
static inline uint32_t adapt_saturate(uint64_t ns) {
  return (uint32_t)adapt_most(1, adapt_least(ns, UINT32_MAX));
}

// Sizes fall into bands of half an octave.
static inline unsigned adapt_band_of(uint64_t size) {
  if (size < 16)
    return 0;
  unsigned octave = 63 - (unsigned)__builtin_clzll(size);
  unsigned band = 2 * (octave - 4) + ((size >> (octave - 1)) & 1);
  return band < ADAPT_BANDS ? band : ADAPT_BANDS - 1;
}

static inline uint64_t adapt_least_size(unsigned band) {
  return (uint64_t)(2 + band % 2) << (band / 2 + 3);
}

// ns * to / from, without overflow.
uint32_t adapt_rescale(uint64_t ns, uint64_t from, uint64_t to);

void adapt_add_sample(struct adapt_samples *samples, uint32_t ns);

// Starts again as if every sample had been `ns`; with none if that is 0.
void adapt_assume_samples(struct adapt_samples *samples, uint32_t ns);

uint32_t adapt_median(const struct adapt_samples *samples);
uint32_t adapt_latest(const struct adapt_samples *samples, unsigned age);

// Moves `known` towards `ns`. False, and no change, if they are so far apart
// that the program must be in a new phase.
bool adapt_track(uint32_t *known, uint32_t ns);

// How much to run untimed: about `usual`, or 0 if the latest sample was far
// above `known`.
uint32_t adapt_sample_interval(const struct adapt_samples *samples,
                               uint32_t known, uint32_t usual);

// Whether a trial can stop early.
bool adapt_is_hopeless(const struct adapt_samples *samples, uint64_t to_beat);

// What trials may cost for this much running.
int64_t adapt_trial_credit(uint64_t ran_ns);

#ifdef __cplusplus
}
#endif
#endif
