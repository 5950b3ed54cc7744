// Numbers are formatted as integers, because the host may have set a locale
// with a decimal comma.
#include "runtime/clock.h"
#include "runtime/rows.h"

#include <inttypes.h>

#define FORMAT_VERSION 1

static const struct {
  char name[8], counted[11], version[ADAPT_VERSIONS][11];
} lists[ADAPT_LISTS] = {{"regions", "entries", {"serial", "parallel"}},
                        {"loops", "iterations", {"plain", "look_ahead"}},
                        {"targets", "entries", {"host", "device"}}};

static void put_field(struct adapt_text *out, const char *name,
                      const char *text) {
  adapt_print(out, *text ? "\"%s\": \"" : "\"%s\": null", name);
  adapt_put_name(out, text, true);
  adapt_print(out, *text ? "\", " : ", ");
}

static void put_number(struct adapt_text *out, const char *name,
                       uint32_t number) {
  adapt_print(out, number ? "\"%s\": %u, " : "\"%s\": null, ", name, number);
}

static void put_sizes(struct adapt_text *out,
                      const struct adapt_record *record) {
  adapt_print(out, "},\n      \"sizes\": [");
  const char *comma = "";
  for (unsigned band = 0; band < ADAPT_BANDS; band++) {
    struct adapt_total first = adapt_add_up(record, 0, band, band + 1);
    struct adapt_total second = adapt_add_up(record, 1, band, band + 1);
    if (!first.entries && !second.entries)
      continue;
    adapt_print(
        out, "%s[%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 "]",
        comma, band ? adapt_least_size(band) : 0, first.entries, first.ns,
        second.entries, second.ns);
    comma = ",";
  }
}

static void put_json_row(struct adapt_text *out, const struct adapt_row *row,
                         uint64_t age) {
  const struct adapt_record *record = row->record;
  adapt_print(out, "\n    {");
  put_field(out, "file", record->file);
  put_number(out, "line", record->line);
  put_field(out, "function", record->function);
  if (record->list == ADAPT_LOOP_LIST) {
    put_number(out, "distance", record->distance);
  } else {
    put_field(out, "class", adapt_class_of(record));
    put_field(out, "obstacle", record->obstacle);
    adapt_effects obstacles = record->region.effects & ADAPT_OBSTACLES;
    put_field(out, "cause",
              obstacles ? adapt_obstacle_name(__builtin_ctz(obstacles))
                        : record->cause);
    put_number(out, "iteration_work", record->region.iteration_work);
  }
  if (record->list == ADAPT_REGION_LIST) {
    put_number(out, "threads", record->most_threads);
    put_number(out, "team", record->region.team);
    put_number(out, "fork_ns", record->region.fork_ns);
  }
  put_field(out, "reason", adapt_reason_of(row));
  adapt_print(out, "\"versions\": {");
  for (int version = 0; version < ADAPT_VERSIONS; version++) {
    const struct adapt_total *total = &row->version[version];
    adapt_print(out, "%s\n      \"%s\": {", version ? "," : "",
                lists[record->list].version[version]);
    put_field(out, "reason",
              total->entries ? adapt_reason_text(total->reason) : "");
    adapt_print(out,
                "\"%s\": %" PRIu64 ", \"seconds\": %" PRIu64 ".%09" PRIu64 "}",
                lists[record->list].counted, total->entries,
                total->ns / 1000000000, total->ns % 1000000000);
  }
  put_sizes(out, record);
  char timeline[ADAPT_STEPS + 1];
  adapt_spell_timeline(&record->timeline, age, timeline);
  adapt_print(out, "], \"timeline\": \"%s\"}", timeline);
}

static void put_json_list(struct adapt_text *out, const char *name,
                          const struct adapt_row *rows, size_t count,
                          uint64_t age) {
  adapt_print(out, ",\n  \"%s\": [", name);
  for (size_t i = 0; i < count; i++) {
    adapt_print(out, "%s", i ? "," : "");
    put_json_row(out, &rows[i], age);
  }
  adapt_print(out, "\n  ]");
}

void adapt_put_json(struct adapt_text *out, const struct adapt_rows *rows) {
  const struct adapt_journal *journal = rows->journal;
  uint64_t age = adapt_journal_age(journal, adapt_wall_time());
  adapt_print(out,
              "{\n  \"format\": \"adapt-report\",\n  \"version\": %d,\n"
              "  \"pid\": %d,\n  \"policy\": \"%s\",\n  ",
              FORMAT_VERSION, getpid(), adapt_policy_name(journal->policy));
  put_field(out, "counter", journal->counter);
  adapt_print(out, rows->rank < 0 ? "\"rank\": null" : "\"rank\": %ld",
              rows->rank);
  adapt_print(
      out, ",\n  \"seconds\": %" PRIu64 ".%09" PRIu64 ", \"step_ns\": %" PRIu64,
      age / 1000000000, age % 1000000000, (uint64_t)1 << adapt_step_shift(age));
  const struct adapt_row *first = rows->row;
  for (int list = 0; list < ADAPT_LISTS; first += rows->count[list++])
    put_json_list(out, lists[list].name, first, rows->count[list], age);
  adapt_print(out, "\n}\n");
}
