#include "cost-model/offload_forecast.h"

#include "cost-model/work.h"

// The machine that is assumed until there are timings.
enum {
  HOST_ENTRY_NS = 300,
  HOST_FORK_NS = 1500,
  LAUNCH_NS = 5000,
  BYTES_PER_NS = 4, // with the allocation, from pageable memory
  SIMPLE_SPEEDUP = 8,
  COMPLEX_SPEEDUP = 2,
};

// How many times faster than that each version may turn out.
enum { HOST_DOUBT = 4, DEVICE_DOUBT = 24, MEASURED_RATE_DOUBT = 2 };

enum { SHARE_BITS = 20, BYTE_WEIGHT = 2 };

// Keeps sums, and products with a share, within 64 bits.
static uint64_t limited(uint64_t amount) {
  return adapt_least(amount, (uint64_t)1 << 41);
}

static uint64_t size_of(struct adapt_entry_facts facts) {
  return adapt_most(limited(facts.work) + BYTE_WEIGHT * limited(facts.bytes),
                    1);
}

unsigned adapt_offload_band(struct adapt_entry_facts facts) {
  return adapt_band_of(size_of(facts));
}

bool adapt_is_under_a_launch(struct adapt_entry_facts facts) {
  return facts.bounded && facts.work / ADAPT_WORK_PER_NS < LAUNCH_NS;
}

// For an entry of this size, with the same mix of work and bytes.
static uint64_t assumed_ns(struct adapt_entry_facts facts,
                           enum adapt_version version, uint64_t size) {
  uint64_t share = (limited(facts.work) << SHARE_BITS) / size_of(facts);
  uint64_t work = share * size >> SHARE_BITS;
  uint64_t serial = work / ADAPT_WORK_PER_NS;
  uint64_t shared = serial / adapt_most(facts.cores, 1);
  if (version == ADAPT_HOST)
    return HOST_ENTRY_NS + adapt_least(serial, HOST_FORK_NS + shared);
  return LAUNCH_NS + (size - work) / BYTE_WEIGHT / BYTES_PER_NS +
         shared / (facts.complex ? COMPLEX_SPEEDUP : SIMPLE_SPEEDUP);
}

static uint64_t assumed_in_band(struct adapt_entry_facts facts,
                                enum adapt_version version, unsigned index) {
  return assumed_ns(facts, version, adapt_least_size(index));
}

uint32_t adapt_offload_ticks(struct adapt_entry_facts facts,
                             enum adapt_version version, uint64_t ns) {
  return adapt_rescale(
      ns / ADAPT_OFFLOAD_TICK_NS, assumed_ns(facts, version, size_of(facts)),
      assumed_in_band(facts, version, adapt_offload_band(facts)));
}

// ADAPT_BANDS if there is none. A cold time counts as farther away, and only
// for smaller bands or those nearby.
static unsigned nearest_measured(const struct adapt_offload_site *site,
                                 unsigned index, enum adapt_version version) {
  enum { COLD_DISTANCE = 4 };
  unsigned nearest = ADAPT_BANDS, least = UINT32_MAX;
  for (unsigned away = 1; away < ADAPT_BANDS && away < least; away++)
    for (unsigned side = 0; side < 2; side++) {
      unsigned at = side ? index - away : index + away;
      if (at >= ADAPT_BANDS || !site->band[at].ticks[version])
        continue;
      bool cold = site->band[at].cold[version];
      unsigned distance = away + COLD_DISTANCE * cold;
      if (distance < least && !(cold && at + COLD_DISTANCE < index)) {
        least = distance;
        nearest = at;
      }
    }
  return nearest;
}

static struct adapt_outlook from_facts(const struct adapt_offload_band *band,
                                       struct adapt_entry_facts facts,
                                       enum adapt_version version) {
  unsigned index = adapt_offload_band(facts);
  uint64_t likely =
      assumed_in_band(facts, version, index) / ADAPT_OFFLOAD_TICK_NS;
  if (version == ADAPT_DEVICE)
    return (struct adapt_outlook){
        likely, LAUNCH_NS / 2 / ADAPT_OFFLOAD_TICK_NS + likely / DEVICE_DOUBT};
  if (facts.bounded)
    return (struct adapt_outlook){likely, likely / HOST_DOUBT};
  // Device time that the facts do not explain may be work that they missed.
  uint64_t device = band->ticks[ADAPT_DEVICE];
  uint64_t explained =
      assumed_in_band(facts, ADAPT_DEVICE, index) / ADAPT_OFFLOAD_TICK_NS;
  uint64_t missed = device - adapt_least(device, 2 * explained);
  return (struct adapt_outlook){adapt_most(likely, COMPLEX_SPEEDUP * missed),
                                1};
}

struct adapt_outlook
adapt_offload_outlook(const struct adapt_offload_site *site,
                      struct adapt_entry_facts facts,
                      enum adapt_version version) {
  unsigned index = adapt_offload_band(facts);
  const struct adapt_offload_band *band = &site->band[index];
  if (band->ticks[version])
    return (struct adapt_outlook){band->ticks[version], band->hope[version]};
  unsigned other = nearest_measured(site, index, version);
  if (other == ADAPT_BANDS)
    return from_facts(band, facts, version);

  const struct adapt_offload_band *known = &site->band[other];
  uint64_t from = assumed_in_band(facts, version, other);
  uint64_t to = assumed_in_band(facts, version, index);
  uint64_t away = other > index ? other - index : index - other;
  uint64_t overhead = version == ADAPT_HOST ? HOST_ENTRY_NS : LAUNCH_NS;
  uint64_t most_doubt = version == ADAPT_HOST  ? HOST_DOUBT
                        : from < 16 * overhead ? DEVICE_DOUBT
                                               : MEASURED_RATE_DOUBT;
  uint64_t doubt_in_eighths = adapt_least(9 + away * away, 8 * most_doubt);
  uint64_t hope = adapt_rescale(known->hope[version], from, to);
  // Far above its own best, it may be an accident that nothing will correct.
  uint64_t ticks =
      adapt_least(known->ticks[version], (uint64_t)8 * known->hope[version]);
  // A time that is mostly overhead says nothing about the rate.
  uint64_t likely =
      other < index && from < 4 * overhead
          ? ticks + (to - adapt_least(from, to)) / ADAPT_OFFLOAD_TICK_NS
          : adapt_rescale(ticks, from, to);
  // No entry is faster than a smaller one.
  return (struct adapt_outlook){
      likely, adapt_most(8 * hope / doubt_in_eighths,
                         other < index ? known->hope[version] : 1)};
}
