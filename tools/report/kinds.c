#include "tools/report/kinds.h"

#include "tools/report/saving.h"

#include <glib.h>
#include <inttypes.h>

static char *class_of(const struct adapt_site_row *row) {
  return g_strdup(row->account.class_name ? row->account.class_name : "-");
}

static char *distance_of(const struct adapt_site_row *row) {
  return row->account.distance
             ? g_strdup_printf("%" PRIu64, row->account.distance)
             : g_strdup("-");
}

const struct adapt_site_kind adapt_kinds[ADAPT_KINDS] = {
    [ADAPT_REGIONS] = {.list = "regions",
                       .counted = "entries",
                       .version_key = {"serial", "parallel"},
                       .title = "Regions",
                       .noun = "region",
                       .counted_one = "entry",
                       .version_name = {"serial", "parallel"},
                       .sized_by_work = true,
                       .trait = "class",
                       .describe_trait = class_of,
                       .stock_version = ADAPT_SECOND,
                       .stock_ns = adapt_whole_team_ns,
                       .unhelped = "Regions that could not be helped",
                       .find_remedy = adapt_find_region_remedy},
    [ADAPT_LOOPS] = {.list = "loops",
                     .counted = "iterations",
                     .version_key = {"plain", "look_ahead"},
                     .title = "Look-ahead loops",
                     .noun = "loop",
                     .counted_one = "iteration",
                     .version_name = {"plain", "look-ahead"},
                     .trait = "distance",
                     .describe_trait = distance_of,
                     .stock_version = ADAPT_FIRST,
                     .stock_ns = adapt_plain_loop_ns},
    [ADAPT_TARGETS] = {.list = "targets",
                       .counted = "entries",
                       .version_key = {"host", "device"},
                       .title = "Target regions",
                       .noun = "target",
                       .counted_one = "entry",
                       .version_name = {"host", "device"},
                       .sized_by_work = true,
                       .forced_entries = 1,
                       .trait = "class",
                       .describe_trait = class_of,
                       .stock_version = ADAPT_SECOND,
                       .stock_ns = adapt_device_ns,
                       .unhelped = "Target regions that stay on the device",
                       .find_remedy = adapt_find_target_remedy},
};
