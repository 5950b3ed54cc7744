#include "tools/report/machine.h"

#include <stddef.h>

enum { MOST_POINTS = 20000 };

#define POINT(member) .offset = offsetof(struct adapt_speedup_point, member)
#define TEAM(member) .offset = offsetof(struct adapt_calibrated_team, member)
#define WINDOW(member) .offset = offsetof(struct adapt_thresholds, member)
#define MACHINE(member) .offset = offsetof(struct adapt_machine_file, member)

// Moves `next` to the end of the array.
static char *keep(GArray **array, void *next, size_t size, unsigned most) {
  if (!*array)
    *array = g_array_new(false, false, size);
  g_array_append_vals(*array, next, 1);
  memset(next, 0, size);
  return (*array)->len > most
             ? g_strdup_printf("the list has more than %u items", most)
             : nullptr;
}

static char *finish_point(void *storage, const void *argument G_GNUC_UNUSED) {
  struct adapt_calibrated_team *team =
      (void *)((char *)storage - offsetof(struct adapt_calibrated_team, next));
  return keep(&team->points, storage, sizeof team->next, MOST_POINTS);
}

static char *finish_team(void *storage, const void *argument G_GNUC_UNUSED) {
  struct adapt_machine_file *machine =
      (void *)((char *)storage - offsetof(struct adapt_machine_file, next));
  return keep(&machine->teams, storage, sizeof machine->next, ADAPT_MOST_TEAMS);
}

static const struct adapt_json_field point_fields[] = {
    {"loop", ADAPT_JSON_TEXT, POINT(loop)},
    {"work", ADAPT_JSON_REAL, POINT(work)},
    {"cpu_time", ADAPT_JSON_REAL, POINT(counted[ADAPT_CPU_TIME])},
    {"events", ADAPT_JSON_REAL, POINT(counted[ADAPT_EVENTS])},
    {"speedup", ADAPT_JSON_REAL, true, POINT(speedup)},
    {0}};

static const struct adapt_json_field point = {
    .type = ADAPT_JSON_OBJECT,
    TEAM(next),
    .members = point_fields,
    .finish = finish_point,
};

static const struct adapt_json_field window_fields[] = {
    {"low", ADAPT_JSON_WHOLE, true, WINDOW(low)},
    {"high", ADAPT_JSON_WHOLE, true, WINDOW(high)},
    {0}};

static const struct adapt_json_field team_fields[] = {
    {"threads", ADAPT_JSON_WHOLE, true, TEAM(costs.threads)},
    {"fork_ns", ADAPT_JSON_WHOLE, true, TEAM(costs.fork_ns)},
    {"static", ADAPT_JSON_WHOLE, true, TEAM(costs.static_work)},
    {"cpu_time", ADAPT_JSON_OBJECT, true, TEAM(costs.window[ADAPT_CPU_TIME]),
     .members = window_fields},
    {"events", ADAPT_JSON_OBJECT, TEAM(costs.window[ADAPT_EVENTS]),
     .members = window_fields},
    {"points", ADAPT_JSON_LIST, .members = &point},
    {0}};

static const struct adapt_json_field team = {
    .type = ADAPT_JSON_OBJECT,
    MACHINE(next),
    .members = team_fields,
    .finish = finish_team,
};

const struct adapt_json_field adapt_calibration_fields[] = {
    {"counter", ADAPT_JSON_TEXT, MACHINE(counter)},
    {"teams", ADAPT_JSON_LIST, true, .members = &team},
    {0}};
