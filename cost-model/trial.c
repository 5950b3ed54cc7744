#include "cost-model/trial.h"

enum { CREDIT_SHARE = 256 };

uint32_t adapt_rescale(uint64_t ns, uint64_t from, uint64_t to) {
  while ((from | to) >> 31) {
    from >>= 1;
    to >>= 1;
  }
  return adapt_saturate(adapt_saturate(ns) * to / adapt_most(from, 1));
}

void adapt_add_sample(struct adapt_samples *samples, uint32_t ns) {
  samples->recent[samples->count++ % ADAPT_RECENT] = ns;
}

void adapt_assume_samples(struct adapt_samples *samples, uint32_t ns) {
  samples->count = ns ? ADAPT_RECENT : 0;
  for (unsigned i = 0; i < ADAPT_RECENT; i++)
    samples->recent[i] = ns;
}

uint32_t adapt_median(const struct adapt_samples *samples) {
  unsigned count = (unsigned)adapt_least(samples->count, ADAPT_RECENT);
  uint32_t sorted[ADAPT_RECENT] = {0};
  for (unsigned i = 0; i < count; i++) {
    unsigned at = i;
    for (; at > 0 && sorted[at - 1] > samples->recent[i]; at--)
      sorted[at] = sorted[at - 1];
    sorted[at] = samples->recent[i];
  }
  return sorted[count / 2];
}

uint32_t adapt_latest(const struct adapt_samples *samples, unsigned age) {
  return samples->recent[(samples->count - 1 - age) % ADAPT_RECENT];
}

bool adapt_track(uint32_t *known, uint32_t ns) {
  uint64_t before = *known;
  if (ns > 2 * before || ns < before / 2)
    return false;
  *known = adapt_saturate((3 * before + ns + 2) / 4);
  return true;
}

// The interval varies, so that it cannot lock on to a period of the program.
uint32_t adapt_sample_interval(const struct adapt_samples *samples,
                               uint32_t known, uint32_t usual) {
  if (adapt_latest(samples, 0) / 4 > known)
    return 0;
  uint32_t scramble = (samples->count * 2654435761U) >> 16;
  return usual / 2 + scramble % (usual + 1);
}

bool adapt_is_hopeless(const struct adapt_samples *samples, uint64_t to_beat) {
  return samples->count >= ADAPT_SETTLED_SAMPLES &&
         adapt_least(adapt_latest(samples, 0), adapt_latest(samples, 1)) >
             2 * to_beat;
}

int64_t adapt_trial_credit(uint64_t ran_ns) {
  return (int64_t)(ran_ns / CREDIT_SHARE);
}
