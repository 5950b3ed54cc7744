#include "cost-model/published.h"

enum { TIMING = ADAPT_FIRST_TWO | ADAPT_MOST_RECENT };

bool adapt_is_filtered(unsigned stages, struct adapt_entry_facts facts) {
  return stages & ADAPT_STATIC_MODEL && facts.flat &&
         facts.work <
             adapt_costs_of(facts.calibration, facts.cores).static_work;
}

static struct adapt_plan for_good(uint8_t version, uint8_t reason) {
  return (struct adapt_plan){
      .version = version, .reason = reason, .untimed = ADAPT_FOR_GOOD};
}

static enum adapt_version faster(const struct adapt_published_site *site) {
  return site->ns[ADAPT_SERIAL] < site->ns[ADAPT_PARALLEL] ? ADAPT_SERIAL
                                                           : ADAPT_PARALLEL;
}

struct adapt_plan adapt_published_plan(unsigned stages,
                                       const struct adapt_published_site *site,
                                       struct adapt_entry_facts facts) {
  if (adapt_is_filtered(stages, facts))
    return for_good(ADAPT_SERIAL, ADAPT_UNDER_THRESHOLD);
  if (stages == ADAPT_STATIC_MODEL)
    return for_good(ADAPT_PARALLEL, ADAPT_NOT_FILTERED);
  if (site->reason != ADAPT_UNDECIDED)
    return for_good(site->version, site->reason);
  bool uncounted = stages & ADAPT_RUN_TIME_MODEL && !site->counted;
  if (uncounted || !site->ns[ADAPT_PARALLEL])
    return (struct adapt_plan){.version = ADAPT_PARALLEL,
                               .reason = ADAPT_ON_TRIAL,
                               .counted = uncounted};
  return (struct adapt_plan){.version = faster(site),
                             .reason = site->ns[ADAPT_SERIAL]
                                           ? ADAPT_MEASURED_FASTER
                                           : ADAPT_ON_TRIAL};
}

static void settle(struct adapt_published_site *site,
                   enum adapt_version version, enum adapt_reason reason) {
  site->version = (uint8_t)version;
  site->reason = (uint8_t)reason;
}

void adapt_published_learn(unsigned stages, struct adapt_published_site *site,
                           struct adapt_lesson lesson) {
  if (site->reason != ADAPT_UNDECIDED)
    return;
  site->ns[lesson.version] = adapt_saturate(lesson.ns);
  if (lesson.timing == ADAPT_COUNTED && !site->counted) {
    site->counted = true;
    if (lesson.count < lesson.window.low)
      settle(site, ADAPT_SERIAL, ADAPT_COUNTED_SMALL);
    else if (lesson.count > lesson.window.high || !(stages & TIMING))
      settle(site, ADAPT_PARALLEL, ADAPT_COUNTED_LARGE);
  } else if (stages & ADAPT_FIRST_TWO && site->ns[!lesson.version]) {
    settle(site, faster(site), ADAPT_MEASURED_FASTER);
  }
}
