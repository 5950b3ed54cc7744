#include "runtime/region.h"

#include "runtime/crowding.h"
#include "runtime/libomp.h"
#include "runtime/record.h"
#include "runtime/share.h"
#include "runtime/summary.h"

#include <pthread.h>
#include <stdio.h>

struct adapt_settings adapt_settings;
struct adapt_learner adapt_learner;

static void forget_team(void) { adapt_forget_team(&adapt_learner); }

static void start(void) {
  adapt_settings = adapt_read_settings();
  adapt_learner.model.policy = adapt_settings.policy;
  pthread_atfork(nullptr, nullptr, forget_team);
  adapt_start_sharing();
  adapt_watch_barriers();
}

void adapt_start_regions(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
}

static enum adapt_way way_of(const struct adapt_region *region,
                             adapt_effects effects) {
  if (adapt_settings.policy == ADAPT_POLICY_OFF)
    return ADAPT_AS_STOCK;
  switch (adapt_classify(effects)) {
  case ADAPT_RESIZABLE:
    return (region->serial && !(effects & ADAPT_BIT(ADAPT_NEEDS_TEAM))) ||
                   adapt_runs_alone(effects)
               ? ADAPT_BY_CLONE
               : ADAPT_BY_TEAM;
  case ADAPT_FOLDABLE:
    return ADAPT_BY_FOLDING;
  default:
    return adapt_resizable_if_dynamic(effects) ? ADAPT_IF_DYNAMIC
                                               : ADAPT_AS_STOCK;
  }
}

void adapt_run_plainly_below(const struct adapt_region *region, uint64_t work) {
  struct adapt_site *site = region->site;
  bool reported = adapt_peek(&site->record);
  if (region->serial && !adapt_region_has(region, ADAPT_DEEP_STACK) &&
      (!reported || region->bounded))
    atomic_store_explicit(reported ? &site->counted_below : &site->plain_below,
                          work, memory_order_release);
}

static void start_record(const struct adapt_region *region,
                         struct adapt_resolution found, enum adapt_way way,
                         int32_t threads) {
  if (!adapt_open_journal())
    return;
  char text[512];
  const char *obstacle = region->obstacle ? region->obstacle : "";
  if (found.effects & ADAPT_OBSTACLES &&
      (found.culprit || !*obstacle ||
       (found.effects & ~region->effects & ADAPT_BIT(ADAPT_CANNOT_FOLD)))) {
    enum adapt_effect first = __builtin_ctz(found.effects);
    if (!found.culprit)
      snprintf(text, sizeof text, "%s", adapt_effect_phrase(first));
    else
      snprintf(text, sizeof text, "calls '%s', which %s", found.culprit,
               found.summarised
                   ? adapt_effect_phrase(first)
                   : "was not built with Adapt, or is in another library");
    obstacle = text;
  }
  bool resizable = way == ADAPT_IF_DYNAMIC && omp_get_dynamic();
  uint32_t team = (uint32_t)(threads > 0 ? threads : omp_get_max_threads());
  adapt_start_record(
      &region->site->record, region, obstacle,
      (struct adapt_region_facts){
          .kind = resizable ? ADAPT_RESIZABLE : adapt_classify(found.effects),
          .effects = found.effects,
          .team = team,
          .fork_ns = adapt_fork_ns(region->calibration, team),
          .iteration_work = region->bounded ? region->iteration_work : 0},
      adapt_settings.policy);
}

enum adapt_way adapt_prepare_region(const struct adapt_region *region,
                                    int32_t threads) {
  adapt_start_regions();
  struct adapt_site *site = region->site;
  struct adapt_resolution found = adapt_resolve(region);
  enum adapt_way way = way_of(region, found.effects);
  adapt_poke(&site->effects, found.effects);
  start_record(region, found, way, threads);
  if (way == ADAPT_BY_CLONE)
    adapt_run_plainly_below(
        region,
        adapt_plain_work(adapt_settings.policy, adapt_facts_of(region, 0, 0)));
  atomic_store_explicit(&site->way, way, memory_order_release);
  return way;
}
