#include "cost-model/offload.h"

#include "cost-model/offload_forecast.h"

enum {
  SAMPLE_EVERY = 50000 / ADAPT_OFFLOAD_TICK_NS,
  // Longer than starting threads is likely to add.
  LONG_ENTRY = 1000000 / ADAPT_OFFLOAD_TICK_NS,
  LONGEST_STALL = 32 * LONG_ENTRY, // a few time slices
  // A host entry shorter than this may not have started its threads yet.
  MAYBE_SERIAL = 200000 / ADAPT_OFFLOAD_TICK_NS,
  // What happens to a device entry this short says little about long ones.
  MOSTLY_LAUNCH = 20000 / ADAPT_OFFLOAD_TICK_NS,
  COLD_FACTOR = 4,
  // The change, as a factor, that one band passes on to the others.
  LEAST_NEWS = 3,
  MOST_NEWS = 8,
  // The part of a hoped-for saving that trials may cost. It halves with each
  // lost trial.
  FIRST_SHARE = 8,
  LAST_SHARE = 32,
};

static struct adapt_offload_band *band_for(struct adapt_offload_site *site,
                                           struct adapt_entry_facts facts) {
  return &site->band[adapt_offload_band(facts)];
}

static enum adapt_version running(const struct adapt_offload_band *band) {
  return band->on_trial ? !band->incumbent : band->incumbent;
}

static uint64_t excess(uint64_t a, uint64_t b) { return a - adapt_least(a, b); }

// Cold starts and interruptions only ever add time.
static uint32_t better_of_two(const struct adapt_samples *samples) {
  return (uint32_t)adapt_least(adapt_latest(samples, 0),
                               adapt_latest(samples, samples->count > 1));
}

static uint32_t typical(const struct adapt_samples *samples) {
  return samples->count < ADAPT_SETTLED_SAMPLES ? better_of_two(samples)
                                                : adapt_median(samples);
}

// A device that another process starts or stops using changes for every size,
// and what one band finds out spares the others an entry on the wrong side.
// News that makes it slower is first-hand, so two bands cannot argue for ever.
static void share_news(struct adapt_offload_site *site,
                       struct adapt_entry_facts facts, uint64_t ticks) {
  const struct adapt_offload_band *source = band_for(site, facts);
  uint64_t before = source->ticks[ADAPT_DEVICE];
  bool slower =
      ticks > LEAST_NEWS * before && !source->hearsay && !source->on_trial;
  if (!facts.bounded || adapt_least(before, ticks) < MOSTLY_LAUNCH ||
      !(slower || ticks < before / LEAST_NEWS))
    return;
  ticks =
      adapt_most(before / MOST_NEWS, adapt_least(ticks, before * MOST_NEWS));
  for (struct adapt_offload_band *band = site->band;
       band < site->band + ADAPT_BANDS; band++) {
    uint32_t *device = &band->ticks[ADAPT_DEVICE];
    if (band == source || !*device)
      continue;
    *device = (uint32_t)adapt_most(adapt_rescale(*device, before, ticks),
                                   band->hope[ADAPT_DEVICE] / 2 + 1);
    band->hearsay = true;
    if (running(band) == ADAPT_DEVICE)
      adapt_assume_samples(&band->samples, 0);
  }
}

// What a version may yet take, when all that is known is its first entries.
static uint64_t first_hope(const struct adapt_offload_site *site,
                           struct adapt_entry_facts facts,
                           enum adapt_version version, uint64_t ticks,
                           bool cold) {
  uint64_t hope = cold ? ticks / COLD_FACTOR : ticks;
  if (version == ADAPT_HOST && hope < MAYBE_SERIAL)
    hope /= adapt_most(facts.cores, 1);
  // Far above the forecast, they may have waited for a core. A second entry
  // inherits the doubt about the first.
  struct adapt_outlook before = adapt_offload_outlook(site, facts, version);
  bool doubted = site->band[adapt_offload_band(facts)].cold[version] &&
                 before.hope < before.likely / COLD_FACTOR;
  uint64_t expected = doubted ? before.hope : before.likely;
  return ticks / 3 > expected && ticks < LONGEST_STALL
             ? adapt_least(hope, expected)
             : hope;
}

// Replaces the version's time.
static void measure(struct adapt_offload_site *site,
                    struct adapt_entry_facts facts, enum adapt_version version,
                    uint32_t ticks) {
  struct adapt_offload_band *band = band_for(site, facts);
  bool first = !band->ticks[version] || band->cold[version];
  bool cold = !band->ticks[version] && band->samples.count == 1;
  if (version == ADAPT_DEVICE && !first)
    share_news(site, facts, ticks);
  band->hope[version] =
      adapt_saturate(first ? first_hope(site, facts, version, ticks, cold)
                           : adapt_least(ticks, band->hope[version]));
  band->ticks[version] = ticks;
  band->cold[version] = cold;
  band->hearsay &= version != ADAPT_DEVICE;
}

static void judge_trial(struct adapt_offload_site *site,
                        struct adapt_entry_facts facts) {
  struct adapt_offload_band *band = band_for(site, facts);
  enum adapt_version challenger = !band->incumbent;
  uint64_t holder = band->ticks[band->incumbent];
  uint64_t before = band->ticks[challenger];
  uint64_t ticks = typical(&band->samples);
  uint32_t count = band->samples.count;
  // Entries of unknown length may differ without the versions differing.
  uint64_t margin = facts.bounded ? holder / 4 : holder;
  bool clear_win = ticks < holder * 4 / (facts.bounded ? 5 : 8);
  bool clear_loss = count > 1 ? ticks > holder + margin
                              : ticks > 2 * (holder + margin) &&
                                    (holder > LONG_ENTRY || ticks < 2 * before);
  if (!clear_win && !clear_loss && count < ADAPT_TRIAL_SAMPLES)
    return;
  // One slow moment must not put off the next trial for long.
  if (before > holder)
    ticks = adapt_least(ticks, 2 * before);
  measure(site, facts, challenger, adapt_saturate(ticks));
  bool won = ticks < holder;
  band->incumbent ^= won;
  band->losses = won ? 0 : (uint8_t)adapt_least(band->losses + 1U, 16);
  band->reason = ADAPT_MEASURED_FASTER;
  band->on_trial = false;
  if (!won)
    adapt_assume_samples(&band->samples,
                         band->cold[band->incumbent] ? 0 : (uint32_t)holder);
}

static void track_incumbent(struct adapt_offload_site *site,
                            struct adapt_entry_facts facts) {
  struct adapt_offload_band *band = band_for(site, facts);
  enum adapt_version version = band->incumbent;
  uint64_t known = band->ticks[version];
  uint32_t ticks = typical(&band->samples);
  if (!known || band->cold[version]) {
    measure(site, facts, version, ticks);
    return;
  }
  // One slow entry may be chance.
  if (band->samples.count < 2 && ticks > known)
    return;
  // Long entries are too dear to wait for a majority of the samples.
  uint32_t lately = better_of_two(&band->samples);
  if (lately > adapt_most(LONG_ENTRY / 16, (facts.bounded ? 3 : 6) * known))
    ticks = lately;
  if (adapt_track(&band->ticks[version], ticks)) {
    band->hope[version] =
        (uint32_t)adapt_least(band->hope[version], band->ticks[version]);
    band->hearsay &= version != ADAPT_DEVICE;
    return;
  }
  measure(site, facts, version, ticks);
  adapt_assume_samples(&band->samples, ticks);
  band->losses = 0;
  // The work may have shrunk, for the other version too.
  if (!facts.bounded && ticks < known && band->ticks[!version])
    band->hope[!version] = adapt_rescale(band->hope[!version], known, ticks);
}

static void earn_credit(struct adapt_offload_site *site,
                        struct adapt_entry_facts facts, uint64_t entries) {
  struct adapt_offload_band *band = band_for(site, facts);
  enum adapt_version challenger = !band->incumbent;
  uint64_t holder = band->ticks[band->incumbent];
  uint64_t saving =
      excess(holder, adapt_offload_outlook(site, facts, challenger).hope);
  uint64_t hoped =
      saving * entries /
      adapt_least((uint64_t)FIRST_SHARE << band->losses, LAST_SHARE);
  band->credit += (uint64_t)adapt_trial_credit(holder * entries);
  uint64_t pooled = band->ticks[challenger] ? hoped / 4 : hoped;
  site->credit += pooled;
  band->credit += hoped - pooled;
}

static uint64_t trial_price(const struct adapt_offload_band *band,
                            struct adapt_outlook outlook) {
  enum adapt_version challenger = !band->incumbent;
  uint64_t holder = band->ticks[band->incumbent];
  // A cold incumbent may be far better than it has shown, and a second look at
  // the host costs little unless its entries are long.
  bool cold = band->cold[band->incumbent];
  if (cold && band->incumbent == ADAPT_HOST && holder < LONG_ENTRY)
    return UINT64_MAX;
  if (outlook.likely < (cold ? holder / 2 : holder - holder / 8))
    return 0;
  if (!band->ticks[challenger])
    return 2 * outlook.likely;
  uint64_t price = holder / 2 + 2 * excess(outlook.likely, holder);
  // What made it lose may have been brief.
  return outlook.hope < holder - holder / 4 && !band->hearsay
             ? adapt_least(price, 2 * holder << band->losses)
             : price;
}

static void consider_trial(struct adapt_offload_site *site,
                           struct adapt_entry_facts facts) {
  struct adapt_offload_band *band = band_for(site, facts);
  enum adapt_version challenger = !band->incumbent;
  struct adapt_outlook outlook = adapt_offload_outlook(site, facts, challenger);
  uint64_t price = trial_price(band, outlook);
  // A repeated trial takes only a little, so the small bands keep watch.
  uint64_t pooled = band->ticks[challenger] ? site->credit / 8 : site->credit;
  if (band->credit >= price)
    band->credit = 0;
  else if (pooled >= price && outlook.hope < band->ticks[band->incumbent])
    site->credit -= price;
  else
    return;
  band->on_trial = true;
  adapt_assume_samples(&band->samples, 0);
}

static struct adapt_plan current_plan(const struct adapt_offload_band *band) {
  struct adapt_plan plan = {.version = running(band),
                            .reason =
                                band->on_trial ? ADAPT_ON_TRIAL : band->reason};
  uint32_t ticks = band->ticks[plan.version];
  plan.ns = (uint32_t)adapt_least((uint64_t)ticks * ADAPT_OFFLOAD_TICK_NS,
                                  UINT32_MAX);
  if (!band->on_trial && band->samples.count >= ADAPT_SETTLED_SAMPLES)
    plan.untimed =
        adapt_sample_interval(&band->samples, ticks, SAMPLE_EVERY / ticks);
  plan.provisional = !plan.untimed && !band->on_trial;
  return plan;
}

struct adapt_plan adapt_offload_plan(struct adapt_offload_site *site,
                                     struct adapt_entry_facts facts) {
  struct adapt_offload_band *band = band_for(site, facts);
  if (band->reason == ADAPT_UNDECIDED) {
    band->incumbent = adapt_offload_outlook(site, facts, ADAPT_DEVICE).likely <
                      adapt_offload_outlook(site, facts, ADAPT_HOST).likely;
    band->reason = ADAPT_ESTIMATED_FASTER;
  } else if (!band->on_trial && band->ticks[band->incumbent]) {
    consider_trial(site, facts);
  }
  return current_plan(band);
}

struct adapt_plan adapt_offload_learn(struct adapt_offload_site *site,
                                      struct adapt_entry_facts facts,
                                      struct adapt_lesson lesson) {
  struct adapt_offload_band *band = band_for(site, facts);
  // Another thread may have moved on.
  if (band->reason == ADAPT_UNDECIDED || lesson.version != running(band))
    return adapt_offload_plan(site, facts);
  adapt_add_sample(&band->samples,
                   adapt_offload_ticks(facts, lesson.version, lesson.ns));
  if (band->on_trial) {
    judge_trial(site, facts);
  } else {
    track_incumbent(site, facts);
    earn_credit(site, facts, lesson.entries);
  }
  // The next entry of a provisional plan asks again, and may know more by then.
  struct adapt_plan plan = current_plan(band);
  return plan.provisional ? plan : adapt_offload_plan(site, facts);
}
