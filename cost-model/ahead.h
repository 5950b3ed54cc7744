// Whether a loop should prefetch its indirect accesses, and how far ahead.
//
// A loop is a site in the sense of trial.h. Its versions are the plain loop and
// a ladder of distances, and a sample is the time of some hundreds or thousands
// of iterations, from part of a long entry or from several shorter ones. The
// plain loop is the first incumbent and wins ties, because look-ahead can cost
// several times the loop's own time when the table is in the cache.
#ifndef ADAPT_AHEAD_H
#define ADAPT_AHEAD_H

#include "cost-model/trial.h"

#ifdef __cplusplus
extern "C" {
#endif

// Addresses that span no more than this stay in the second-level cache.
#define ADAPT_CACHED_BYTES (512 * 1024)

// A distance that suits a long entry would leave most of a short one uncovered,
// so entries of very different lengths learn apart.
#define ADAPT_AHEAD_BANDS 6

struct adapt_ahead_band {
  struct adapt_samples samples; // per 1,024 iterations
  uint32_t ns;                  // the incumbent's, likewise; 0 if not measured
  uint32_t partial_iterations;  // of a sample that is not complete
  uint64_t partial_ns;
  int64_t credit_ns;
  // Distances; 0 is the plain loop.
  uint8_t incumbent, challenger;
  uint8_t losses; // of consecutive trials, modulo 256
  bool on_trial, is_rematch, compared;
  bool unsettled; // the last trial or phase changed something
};

// What to do with a band's next iterations.
struct adapt_ahead_plan {
  uint8_t distance, reason;
  uint16_t sample;  // iterations to time at once
  bool settled;     // if not, every thread times every iteration
  uint32_t untimed; // iterations for this thread to run before its next sample
};

static inline unsigned adapt_ahead_band_of(uint64_t iterations) {
  // Three octaves each, from 128 up.
  unsigned octave = 63 - (unsigned)__builtin_clzll(iterations | 16);
  return (unsigned)adapt_least((octave - 4) * 11 / 32, ADAPT_AHEAD_BANDS - 1);
}

// The lighter a loop's body, the more iterations it takes to pay for asking the
// runtime.
#define ADAPT_AHEAD_WEIGHTS 5

unsigned adapt_ahead_weight(uint32_t instructions);

// The longest entry that does not ask.
static inline uint32_t adapt_ahead_short_entry(unsigned weight) {
  return 1023U >> weight;
}

struct adapt_ahead_plan adapt_ahead_plan(const struct adapt_ahead_band *band);

// Learns that `iterations` took `ns` at this distance, after `untimed` others.
struct adapt_ahead_plan adapt_ahead_observe(struct adapt_ahead_band *band,
                                            uint8_t distance,
                                            uint32_t iterations, uint64_t ns,
                                            uint32_t untimed);

#ifdef __cplusplus
}
#endif
#endif
