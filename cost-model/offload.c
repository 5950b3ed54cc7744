#include "cost-model/offload.h"

#include "cost-model/work.h"

enum { LAUNCH_NS = 5000 };

unsigned adapt_offload_band(struct adapt_entry_facts facts) {
  return adapt_band_of(adapt_least(facts.work, UINT64_MAX / 4) +
                       2 * facts.bytes);
}

bool adapt_is_under_a_launch(struct adapt_entry_facts facts) {
  return facts.bounded && facts.work / ADAPT_WORK_PER_NS < LAUNCH_NS;
}

struct adapt_plan adapt_offload_plan(struct adapt_offload_site *site,
                                     struct adapt_entry_facts facts) {
  const uint32_t *ns = site->ns[adapt_offload_band(facts)];
  return (struct adapt_plan){.version = ns[ADAPT_DEVICE] < ns[ADAPT_HOST],
                             .reason = ADAPT_MEASURED_FASTER};
}

struct adapt_plan adapt_offload_learn(struct adapt_offload_site *site,
                                      struct adapt_entry_facts facts,
                                      struct adapt_lesson lesson) {
  site->ns[adapt_offload_band(facts)][lesson.version] =
      adapt_saturate(lesson.ns);
  return adapt_offload_plan(site, facts);
}
