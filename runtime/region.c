#include "runtime/region.h"

#include "runtime/crowding.h"
#include "runtime/libomp.h"
#include "runtime/record.h"
#include "runtime/share.h"
#include "runtime/summary.h"

#include <pthread.h>
#include <stdio.h>

struct adapt_settings adapt_settings;

static void start(void) {
  adapt_settings = adapt_read_settings();
  pthread_atfork(NULL, NULL, adapt_sites_after_fork);
  adapt_start_sharing();
  adapt_watch_barriers();
}

static enum adapt_way way_of(const struct adapt_region *region,
                             adapt_effects effects) {
  if (adapt_settings.policy == ADAPT_POLICY_OFF)
    return ADAPT_AS_STOCK;
  switch (adapt_classify(effects)) {
  case ADAPT_RESIZABLE:
    return region->serial && !(effects & ADAPT_BIT(ADAPT_NEEDS_TEAM))
               ? ADAPT_BY_CLONE
               : ADAPT_BY_TEAM;
  case ADAPT_FOLDABLE:
    return ADAPT_BY_FOLDING;
  default:
    return adapt_resizable_if_dynamic(effects) ? ADAPT_IF_DYNAMIC
                                               : ADAPT_AS_STOCK;
  }
}

static uint64_t plain_limit(const struct adapt_region *region) {
  if (adapt_region_has(region, ADAPT_DEEP_STACK))
    return 0;
  if (adapt_settings.policy == ADAPT_POLICY_SERIAL)
    return UINT64_MAX;
  if (adapt_settings.policy == ADAPT_POLICY_AUTO)
    return region->bounded ? ADAPT_TINY_WORK : 1;
  return 0;
}

static bool start_record(const struct adapt_region *region,
                         struct adapt_resolution found, enum adapt_way way) {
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
  return adapt_start_record(&region->site->record, region,
                            resizable ? ADAPT_RESIZABLE
                                      : adapt_classify(found.effects),
                            obstacle, adapt_settings.policy);
}

enum adapt_way adapt_prepare_region(const struct adapt_region *region) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
  struct adapt_site *site = region->site;
  struct adapt_resolution found = adapt_resolve(region);
  enum adapt_way way = way_of(region, found.effects);
  adapt_poke(&site->effects, found.effects);
  if (!start_record(region, found, way) && way == ADAPT_BY_CLONE)
    adapt_poke(&site->plain_below, plain_limit(region));
  atomic_store_explicit(&site->way, way, memory_order_release);
  return way;
}
