#include "cost-model/site.h"

#include "cost-model/forecast.h"

enum {
  TEAM_START_NS = 200000,  // creating the workers
  SAMPLE_EVERY_NS = 20000, // keeps the clock under 1% of a site's time
  LONG_TRIAL_SAMPLES = 512,
  TAIL_EVENTS = 3,
  CLEAR_MARGIN = 4,
};

static void follow_team(struct adapt_site_model *site,
                        const struct adapt_process_model *process,
                        struct adapt_entry_facts facts) {
  struct adapt_band *band = &site->band[adapt_band_of(facts.work)];
  if (band->threads == facts.cores)
    return;
  if (band->ns[ADAPT_PARALLEL])
    band->ns[ADAPT_PARALLEL] = adapt_scaled_ns(
        adapt_band_scaling(site, process, facts), facts.cores, facts);
  if (band->incumbent == ADAPT_PARALLEL && !band->on_trial)
    adapt_assume_samples(&band->samples, band->ns[ADAPT_PARALLEL]);
  band->threads = (uint16_t)facts.cores;
  band->peak_ns = 0;
}

static void settle(struct adapt_band *band, enum adapt_version version,
                   enum adapt_reason reason) {
  band->incumbent = version;
  band->reason = (uint8_t)reason;
  band->on_trial = band->would_join = false;
  adapt_assume_samples(&band->samples, band->ns[version]);
  band->tail_ns = band->tail_entries = band->tail_events = 0;
}

static struct adapt_plan current_plan(const struct adapt_band *band,
                                      struct adapt_process_model *process,
                                      bool bounded) {
  struct adapt_plan plan = {
      .version = band->on_trial ? !band->incumbent : band->incumbent,
      .reason = band->on_trial ? ADAPT_ON_TRIAL : band->reason,
      .would_join = band->would_join,
      .round = band->round};
  process->team_started |= plan.version == ADAPT_PARALLEL;
  uint32_t ns = band->ns[plan.version];
  plan.ns = ns ? ns : band->ns[!plan.version];
  if (band->on_trial || !ns)
    return plan;
  plan.untimed =
      adapt_sample_interval(&band->samples, ns, SAMPLE_EVERY_NS / ns);
  if (!bounded && plan.version == ADAPT_SERIAL && plan.untimed) {
    plan.watch = ns < 400 ? 4 : 1;
    // Sizes that no site can see often change together.
    plan.would_join = true;
  }
  return plan;
}

struct adapt_plan adapt_site_plan(struct adapt_site_model *site,
                                  struct adapt_process_model *process,
                                  struct adapt_entry_facts facts) {
  unsigned index = adapt_band_of(facts.work);
  struct adapt_band *band = &site->band[index];
  follow_team(site, process, facts);
  if (band->reason == ADAPT_UNDECIDED) {
    uint32_t serial = adapt_guess_serial(site, index, facts.bounded);
    if (!serial)
      settle(band, ADAPT_PARALLEL, ADAPT_NOT_BOUNDED);
    else if (serial <= adapt_ideal_parallel(serial, facts) + process->delay_ns)
      settle(band, ADAPT_SERIAL, ADAPT_ESTIMATED_SMALL);
    else if (!process->team_started && serial < ADAPT_LARGE_NS)
      settle(band, ADAPT_SERIAL, ADAPT_TEAM_NOT_STARTED);
    else
      settle(band, ADAPT_PARALLEL, ADAPT_ESTIMATED_LARGE);
  }
  return current_plan(band, process, facts.bounded);
}

// Data takes hundreds of passes to settle in a worker's cache if that is on
// another die, and a new worker takes a while to get a core of its own. So a
// parallel version that ought to win may lose this much before it is judged.
static uint64_t patience(const struct adapt_band *band,
                         struct adapt_entry_facts facts) {
  uint64_t serial = band->ns[ADAPT_SERIAL];
  if (band->incumbent != ADAPT_SERIAL ||
      adapt_ideal_parallel(serial, facts) > serial - serial / 8)
    return 0;
  return 64 * serial;
}

static void judge_trial(struct adapt_band *band,
                        struct adapt_entry_facts facts) {
  enum adapt_version holder = band->incumbent;
  enum adapt_version challenger = !holder;
  uint64_t to_beat = band->ns[holder];
  uint32_t ns = adapt_median(&band->samples);
  // The first entry may have had to wake the team.
  if (band->samples.count > 1)
    band->lost_ns = adapt_saturate(
        band->lost_ns + adapt_most(adapt_latest(&band->samples, 0), to_beat) -
        to_beat);
  // A large team can win by more than cold caches could explain.
  uint64_t longest =
      facts.cores > CLEAR_MARGIN ? CLEAR_MARGIN * to_beat : UINT64_MAX;
  bool too_long =
      challenger == ADAPT_SERIAL &&
      adapt_latest(&band->samples, 0) >
          adapt_least(longest,
                      adapt_most((uint64_t)2 * ADAPT_LARGE_NS, 2 * to_beat));
  bool hopeless = adapt_is_hopeless(&band->samples, to_beat);
  bool warming =
      ns > to_beat - to_beat / 8 && band->samples.count < LONG_TRIAL_SAMPLES &&
      band->lost_ns < patience(band, facts) && !(hopeless && band->losses);
  if (!too_long &&
      (warming || (!hopeless && band->samples.count < ADAPT_TRIAL_SAMPLES)))
    return;
  band->ns[challenger] = too_long ? adapt_latest(&band->samples, 0) : ns;
  // A tie goes to the version that leaves the other cores alone.
  uint64_t parallel = band->ns[ADAPT_PARALLEL];
  enum adapt_version winner = parallel + parallel / 32 < band->ns[ADAPT_SERIAL]
                                  ? ADAPT_PARALLEL
                                  : ADAPT_SERIAL;
  band->losses =
      winner == holder ? (uint8_t)adapt_least(band->losses + 1U, 16) : 0;
  if (winner != holder)
    band->lost_ns = 0;
  settle(band, winner, ADAPT_MEASURED_FASTER);
}

// Updates the incumbent's time; false while there are too few samples.
static bool track_incumbent(struct adapt_band *band, bool bounded) {
  enum adapt_version version = band->incumbent;
  uint32_t ns = adapt_median(&band->samples);
  uint64_t known = band->ns[version];
  // Large serial entries are too dear to wait for a full set of samples.
  uint32_t both = band->samples.count < 2
                      ? 0
                      : (uint32_t)adapt_least(adapt_latest(&band->samples, 0),
                                              adapt_latest(&band->samples, 1));
  if (version == ADAPT_SERIAL && both > adapt_most(ADAPT_LARGE_NS, 4 * known))
    ns = both;
  else if (band->samples.count < ADAPT_SETTLED_SAMPLES)
    return false;

  if (adapt_track(&band->ns[version], ns))
    return true;
  // A new phase. If the work is known, slower forks say nothing about the
  // serial version: the machine has changed, not the region.
  if (known && (version == ADAPT_SERIAL || !bounded))
    band->ns[!version] = band->losses = 0;
  band->ns[version] = ns;
  settle(band, version, band->reason);
  return true;
}

// Switching back and forth costs about two entries. One bad run may be chance,
// so the charge for a wide margin grows only as it is confirmed.
static int64_t trial_price(const struct adapt_band *band, uint64_t challenger,
                           struct adapt_entry_facts facts) {
  uint64_t holder = band->ns[band->incumbent];
  bool untried = !band->ns[!band->incumbent];
  if (challenger < holder - holder / 8 || (untried && challenger < 2 * holder &&
                                           holder < 8 * adapt_team_fork(facts)))
    return 0;
  uint64_t loss = adapt_most(
      band->lost_ns,
      ADAPT_TRIAL_SAMPLES * (challenger - adapt_least(challenger, holder)));
  uint64_t price = 2 * holder + adapt_least(loss, 4 * holder << band->losses);
  // A burst of slow entries may have unseated a version that ought to win.
  if (patience(band, facts))
    price = adapt_least(price, holder / 4 << 2 * adapt_least(band->losses, 8));
  // The workers' caches may take long to recover from a serial trial.
  if (band->incumbent == ADAPT_PARALLEL && challenger > holder + holder / 4)
    price <<= adapt_least(band->losses, 4);
  return (int64_t)price;
}

static void consider_trial(struct adapt_site_model *site,
                           struct adapt_process_model *process,
                           struct adapt_entry_facts facts, uint32_t entries) {
  unsigned index = adapt_band_of(facts.work);
  struct adapt_band *band = &site->band[index];
  uint64_t holder = band->ns[band->incumbent];
  uint64_t challenger =
      adapt_guess_challenger(site, process->delay_ns, index, facts);
  uint32_t *round = &process->round[!band->incumbent];
  bool invited = band->would_join && band->round != *round;
  band->round = *round;
  band->would_join = false;
  // What looked like a tail may have been the start of a phase of long entries.
  band->hold = holder > ADAPT_LARGE_NS / 8
                   ? 0
                   : band->hold - adapt_least(band->hold, entries);
  if (!challenger || band->hold)
    return;
  if (!process->team_started) {
    // Until there is a team, nothing shows that a large one's forks are dearer.
    uint64_t at_best = adapt_fork_of(facts, 2) + holder / facts.cores;
    process->forgone_ns += (holder - adapt_least(holder, at_best)) * entries;
    if (process->forgone_ns < TEAM_START_NS && holder < ADAPT_LARGE_NS)
      return;
  }
  band->credit_ns += adapt_trial_credit(holder * entries);
  int64_t price = trial_price(band, challenger, facts);
  if (price && !invited && band->credit_ns < price) {
    band->would_join = band->credit_ns >= price / 4;
    return;
  }
  band->credit_ns = band->credit_ns < price ? band->credit_ns - price : 0;
  band->on_trial = true;
  band->samples.count = band->lost_ns = 0;
  *round += !invited;
}

uint32_t adapt_site_usual_ns(const struct adapt_site_model *site, uint64_t work,
                             enum adapt_version version) {
  unsigned index = adapt_band_of(work);
  const struct adapt_band *band = &site->band[index];
  if (band->on_trial || band->incumbent != version || !band->ns[version])
    return 0;
  return adapt_rescale(band->ns[version], adapt_least_size(index),
                       adapt_most(work, adapt_least_size(index)));
}

// When a worker has no core of its own, every site's forks are slow alike, and
// what one site finds out spares the others.
static void track_delay(struct adapt_process_model *process,
                        const struct adapt_band *band,
                        struct adapt_entry_facts facts, bool compared) {
  uint64_t serial = band->ns[ADAPT_SERIAL], parallel = band->ns[ADAPT_PARALLEL];
  uint64_t at_most = parallel - adapt_least(parallel, adapt_team_fork(facts));
  if (compared && parallel > 2 * serial + 4 * adapt_team_fork(facts))
    process->delay_ns = (uint32_t)adapt_least(at_most - serial, ADAPT_LARGE_NS);
  else if (compared && parallel < serial)
    process->delay_ns = 0;
  else
    process->delay_ns = (uint32_t)adapt_least(process->delay_ns, at_most);
}

// Parallel entries that get much shorter mean cheaper forks if the work is
// known, and otherwise less work. Either is news for the other sites too.
static void share_news(struct adapt_process_model *process,
                       struct adapt_band *band,
                       struct adapt_entry_facts facts) {
  uint32_t parallel = band->ns[ADAPT_PARALLEL];
  if (band->incumbent == ADAPT_PARALLEL) {
    bool fell = parallel < band->peak_ns / 20 * (facts.bounded ? 12 : 15);
    process->news[facts.bounded ? ADAPT_PARALLEL : ADAPT_SERIAL] += fell;
    band->peak_ns =
        fell ? parallel : (uint32_t)adapt_most(band->peak_ns, parallel);
  }
  uint8_t news = process->news[!band->incumbent];
  if (band->news == news)
    return;
  band->news = news;
  if (band->incumbent == ADAPT_SERIAL)
    band->losses = (uint8_t)adapt_least(band->losses, 3);
  else if (!facts.bounded && facts.cores > CLEAR_MARGIN &&
           parallel < 4 * adapt_team_fork(facts))
    band->hold = band->ns[ADAPT_SERIAL] = band->losses = 0;
}

struct adapt_plan adapt_site_observe(struct adapt_site_model *site,
                                     struct adapt_process_model *process,
                                     struct adapt_entry_facts facts,
                                     enum adapt_version version, uint64_t ns,
                                     uint32_t entries) {
  unsigned index = adapt_band_of(facts.work);
  struct adapt_band *band = &site->band[index];
  // Another thread, or an inner entry of the same site, may have moved on.
  if (version == adapt_site_plan(site, process, facts).version) {
    adapt_add_sample(
        &band->samples,
        adapt_rescale(ns, adapt_most(facts.work, adapt_least_size(index)),
                      adapt_least_size(index)));
    band->tail_entries += entries;
    // The first sign of a new phase makes other sites look too.
    process->round[ADAPT_PARALLEL] +=
        !facts.bounded && version == ADAPT_SERIAL && !band->on_trial &&
        ns > adapt_most(ADAPT_LARGE_NS / 4,
                        (uint64_t)16 * band->ns[ADAPT_SERIAL]);
    if (band->on_trial) {
      judge_trial(band, facts);
      if (!band->on_trial) {
        track_delay(process, band, facts, true);
        band->news = process->news[!band->incumbent];
      }
    } else if (track_incumbent(band, facts.bounded)) {
      if (version == ADAPT_PARALLEL)
        track_delay(process, band, facts, false);
      share_news(process, band, facts);
      consider_trial(site, process, facts, entries);
    }
  }
  return current_plan(band, process, facts.bounded);
}

// The median hides a site whose size is unknown and which is now and then huge.
// Ticks of the coarse clock fall in its entries in proportion to their length,
// so they give the mean.
struct adapt_plan adapt_site_overran(struct adapt_site_model *site,
                                     struct adapt_process_model *process,
                                     struct adapt_entry_facts facts,
                                     uint64_t ns, uint32_t entries) {
  struct adapt_band *band = &site->band[adapt_band_of(facts.work)];
  struct adapt_plan plan = adapt_site_plan(site, process, facts);
  if (plan.version != ADAPT_SERIAL || band->on_trial)
    return plan;
  band->tail_ns += ns;
  band->tail_entries += entries;
  // It may also be the start of a phase, which a sample would show.
  plan.untimed = 0;
  if (++band->tail_events < TAIL_EVENTS)
    return plan;
  uint64_t seen = band->tail_entries;
  uint64_t mean = band->tail_ns / seen;
  band->tail_ns = band->tail_entries = band->tail_events = 0;
  if (mean < (uint64_t)4 * band->ns[ADAPT_SERIAL] ||
      mean < adapt_ideal_parallel(mean + mean / 4, facts)) {
    band->holds = 0;
    return plan;
  }
  band->hold = seen << (4 + band->holds);
  band->holds = (uint8_t)adapt_least(band->holds + 1U, 4);
  band->ns[ADAPT_PARALLEL] = 0;
  settle(band, ADAPT_PARALLEL, ADAPT_LONG_TAIL);
  return current_plan(band, process, facts.bounded);
}
