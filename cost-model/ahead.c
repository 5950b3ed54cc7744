#include "cost-model/ahead.h"

enum {
  UNIT = 1024,        // iterations to which times are scaled
  SAMPLE_NS = 8000,   // long beside the clock and beside one miss
  FEWEST_TIMED = 256, // twice the longest distance
  MOST_TIMED = 16384,
  // Timing an entry of a few hundred iterations slows it by a third.
  SAMPLE_ONE_IN = 96,
  NEAREST = 4,
  USUAL = 32,
  FARTHEST = 128,
  // In samples: what a trial costs at least, and what may be lost on credit.
  LEAST_PRICE = 2,
  OVERDRAFT = 32,
};

// Asking and cutting a chunk take about 90 instructions.
unsigned adapt_ahead_weight(uint32_t instructions) {
  static const uint8_t from[ADAPT_AHEAD_WEIGHTS - 1] = {16, 24, 64, 128};
  unsigned weight = 0;
  while (weight < sizeof from && instructions >= from[weight])
    weight++;
  return weight;
}

static uint16_t sample_length(const struct adapt_ahead_band *band) {
  if (!band->ns)
    return UNIT;
  return (uint16_t)adapt_least(
      MOST_TIMED, adapt_most(FEWEST_TIMED, SAMPLE_NS * UNIT / band->ns));
}

static int64_t time_of(uint64_t iterations, uint64_t unit_ns) {
  return (int64_t)(iterations * unit_ns / UNIT);
}

struct adapt_ahead_plan adapt_ahead_plan(const struct adapt_ahead_band *band) {
  struct adapt_ahead_plan plan = {
      .distance = band->on_trial ? band->challenger : band->incumbent,
      .reason = band->on_trial   ? ADAPT_ON_TRIAL
                : band->compared ? ADAPT_MEASURED_FASTER
                                 : ADAPT_NOT_COMPARED,
      .sample = sample_length(band),
      .settled = band->ns && !band->on_trial};
  if (plan.settled && !band->partial_iterations)
    plan.untimed = plan.sample * adapt_sample_interval(&band->samples, band->ns,
                                                       SAMPLE_ONE_IN);
  return plan;
}

// The plain loop meets distances from all over the ladder. A distance meets its
// neighbours, and the plain loop every other time.
static uint8_t next_challenger(const struct adapt_ahead_band *band) {
  static const uint8_t spread[] = {USUAL, USUAL / 4, USUAL * 2, USUAL / 2};
  unsigned holder = band->incumbent, turn = band->losses % 4;
  if (!holder)
    return spread[turn];
  if (turn % 2)
    return 0;
  bool farther = holder == NEAREST || (turn == 0 && holder != FARTHEST);
  return (uint8_t)(farther ? holder * 2 : holder / 2);
}

static void begin_trial(struct adapt_ahead_band *band, uint8_t challenger) {
  band->challenger = challenger;
  band->on_trial = true;
  adapt_assume_samples(&band->samples, 0);
}

// A site that is still finding its version does not wait for the credit.
static void consider_trial(struct adapt_ahead_band *band) {
  int64_t sample_ns = time_of(sample_length(band), band->ns);
  if (band->credit_ns <
      (band->unsettled ? -OVERDRAFT : LEAST_PRICE) * sample_ns)
    return;
  band->credit_ns -= LEAST_PRICE * sample_ns;
  band->unsettled = band->is_rematch = false;
  begin_trial(band, next_challenger(band));
}

static bool challenger_wins(const struct adapt_ahead_band *band, uint64_t ns) {
  if (!band->challenger)
    return ns < (uint64_t)band->ns + band->ns / 32;
  return ns + ns / (band->incumbent ? 32 : 16) < band->ns;
}

static void judge_trial(struct adapt_ahead_band *band) {
  if (band->samples.count < ADAPT_TRIAL_SAMPLES &&
      !adapt_is_hopeless(&band->samples, band->ns))
    return;
  uint32_t ns = adapt_median(&band->samples);
  uint8_t holder = band->incumbent;
  bool won = challenger_wins(band, ns);
  band->compared = true;
  band->on_trial = false;
  // One trial in a slow moment of the machine must not put off the next for
  // long.
  if (ns > band->ns)
    band->credit_ns -=
        time_of((uint64_t)band->samples.count * sample_length(band),
                adapt_least(ns - band->ns, (uint64_t)8 * band->ns));
  if (won) {
    band->incumbent = band->challenger;
    band->ns = ns;
  }
  adapt_assume_samples(&band->samples, band->ns);
  // The caches may have warmed, or a neighbour gone, since the loser was timed.
  if (won && !band->is_rematch) {
    band->is_rematch = true;
    begin_trial(band, holder);
  } else if (!won && band->is_rematch) {
    band->unsettled = true;
    band->losses = holder && holder < band->challenger ? 2 : 0;
  } else {
    band->losses++;
  }
}

static void track_incumbent(struct adapt_ahead_band *band) {
  if (band->samples.count < ADAPT_SETTLED_SAMPLES)
    return;
  uint32_t ns = adapt_median(&band->samples);
  if (!adapt_track(&band->ns, ns)) {
    // In a new phase the first question is whether to look ahead at all.
    band->ns = ns;
    band->losses = band->incumbent != 0;
    band->unsettled = true;
  }
  consider_trial(band);
}

struct adapt_ahead_plan adapt_ahead_observe(struct adapt_ahead_band *band,
                                            uint8_t distance,
                                            uint32_t iterations, uint64_t ns,
                                            uint32_t untimed) {
  band->credit_ns += adapt_trial_credit((uint64_t)time_of(untimed, band->ns));
  // Another thread may have moved on.
  if (distance != adapt_ahead_plan(band).distance)
    return adapt_ahead_plan(band);
  band->partial_ns += ns;
  band->partial_iterations += iterations;
  if (band->partial_iterations >= sample_length(band)) {
    adapt_add_sample(
        &band->samples,
        adapt_rescale(band->partial_ns, band->partial_iterations, UNIT));
    band->partial_ns = band->partial_iterations = 0;
    if (band->on_trial)
      judge_trial(band);
    else
      track_incumbent(band);
  }
  return adapt_ahead_plan(band);
}
