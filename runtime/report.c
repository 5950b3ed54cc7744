// Numbers are formatted as integers, because the host may have set a locale
// with a decimal comma.
#include "runtime/report.h"

#include "runtime/atomic_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FORMAT_VERSION 1

struct total {
  uint64_t entries, ns;
  enum adapt_reason reason; // of the sizes that took the most time
};

struct row {
  const struct adapt_record *record;
  struct total version[ADAPT_VERSIONS];
};

static const char *const version_names[ADAPT_VERSIONS] = {"serial", "parallel"};

static const char *const reasons[ADAPT_REASONS] = {
    [ADAPT_UNDECIDED] = "not chosen",
    [ADAPT_ESTIMATED_SMALL] = "estimated too small to pay for a fork",
    [ADAPT_ESTIMATED_LARGE] = "estimated large enough to pay for a fork",
    [ADAPT_NOT_BOUNDED] = "the work is not known on entry and may be large",
    [ADAPT_TEAM_NOT_STARTED] =
        "too little work so far to pay for starting threads",
    [ADAPT_MEASURED_FASTER] = "measured faster",
    [ADAPT_LONG_TAIL] = "some entries are long and their size is not known",
    [ADAPT_ON_TRIAL] = "tried, to measure it",
    [ADAPT_SET_BY_POLICY] = "set by the policy",
    [ADAPT_TEAM_OF_ONE] = "the program asks for one thread",
    [ADAPT_WORKER_STACK] = "may need more stack than the calling thread has",
    [ADAPT_ONE_CORE] = "the process can use only one core",
    [ADAPT_UNKNOWN_TEAM] = "cannot be folded under these settings",
    [ADAPT_OBSTRUCTED] = "keeps its real team",
};

static struct total add_up(const struct adapt_record *record, int version) {
  struct total total = {0};
  uint64_t longest = 0;
  for (int band = 0; band < ADAPT_BANDS; band++) {
    const struct adapt_tally *tally = &record->tally[band][version];
    total.entries += tally->entries;
    total.ns += tally->ns;
    if (tally->entries && tally->ns >= longest) {
      longest = tally->ns;
      total.reason = tally->reason;
    }
  }
  return total;
}

static uint64_t time_of(const struct row *row) {
  return row->version[ADAPT_SERIAL].ns + row->version[ADAPT_PARALLEL].ns;
}

static int by_time(const void *a, const void *b) {
  return (time_of(a) < time_of(b)) - (time_of(a) > time_of(b));
}

// That of the version that took more time, unless it only ran on trial.
static const char *reason_of(const struct row *row) {
  const struct total *first = &row->version[ADAPT_SERIAL];
  const struct total *second = &row->version[ADAPT_PARALLEL];
  bool swap = !first->entries ||
              (second->entries && second->reason != ADAPT_ON_TRIAL &&
               (second->ns > first->ns || first->reason == ADAPT_ON_TRIAL));
  return reasons[(swap ? second : first)->reason];
}

// Names come from the user's code: control characters must not reach a
// terminal.
static void put_text(FILE *out, const char *text, bool json) {
  for (; *text; text++) {
    unsigned char c = (unsigned char)*text;
    if (c < ' ' || c == 127 || (json && (c == '"' || c == '\\')))
      fprintf(out, "\\u%04x", c);
    else
      fputc(c, out);
  }
}

static void put_field(FILE *out, const char *name, const char *text) {
  fprintf(out, *text ? "\"%s\": \"" : "\"%s\": null", name);
  put_text(out, text, true);
  fputs(*text ? "\", " : ", ", out);
}

static void put_json_row(FILE *out, const struct row *row) {
  const struct adapt_record *record = row->record;
  fputs("\n    {", out);
  put_field(out, "file", record->file);
  fprintf(out, record->line ? "\"line\": %u, " : "\"line\": null, ",
          record->line);
  put_field(out, "function", record->function);
  put_field(out, "class", adapt_class_name(record->kind));
  put_field(out, "obstacle", record->obstacle);
  put_field(out, "reason", reason_of(row));
  fprintf(out, "\"threads\": %u, \"versions\": {", record->most_threads);
  for (int version = 0; version < ADAPT_VERSIONS; version++) {
    const struct total *total = &row->version[version];
    fprintf(out, "%s\n      \"%s\": {", version ? "," : "",
            version_names[version]);
    put_field(out, "reason", total->entries ? reasons[total->reason] : "");
    fprintf(out,
            "\"entries\": %" PRIu64 ", \"seconds\": %" PRIu64 ".%09" PRIu64 "}",
            total->entries, total->ns / 1000000000, total->ns % 1000000000);
  }
  fputs("}}", out);
}

static void put_json(FILE *out, const struct row *rows, size_t count,
                     enum adapt_policy policy) {
  fprintf(out,
          "{\n  \"format\": \"adapt-report\",\n  \"version\": %d,\n"
          "  \"pid\": %d,\n  \"policy\": \"%s\",\n  \"regions\": [",
          FORMAT_VERSION, getpid(), adapt_policy_name(policy));
  for (size_t i = 0; i < count; i++) {
    fputs(i ? "," : "", out);
    put_json_row(out, &rows[i]);
  }
  fputs("\n  ]\n}\n", out);
}

static void put_table(FILE *out, const struct row *rows, size_t count,
                      enum adapt_policy policy) {
  fprintf(out,
          "adapt: process %d, policy %s, %zu region%s entered\n"
          "    serial         ms    parallel         ms  threads  class      "
          "region\n",
          getpid(), adapt_policy_name(policy), count, count == 1 ? "" : "s");
  for (const struct row *row = rows; row < rows + count; row++) {
    const struct adapt_record *record = row->record;
    for (const struct total *total = row->version;
         total < row->version + ADAPT_VERSIONS; total++)
      fprintf(out, "%10" PRIu64 " %7" PRIu64 ".%02" PRIu64 "  ", total->entries,
              total->ns / 1000000, total->ns % 1000000 / 10000);
    fprintf(out, "%7u  %-9s  ", record->most_threads,
            adapt_class_name(record->kind));
    put_text(out, record->file, false);
    fprintf(out, record->line ? ":%u " : " ", record->line);
    put_text(out, record->function, false);
    fprintf(out, ": %s%s", reason_of(row), *record->obstacle ? "; " : "");
    put_text(out, record->obstacle, false);
    fputc('\n', out);
  }
}

static char *path_of(const char *directory, const char *destination) {
  char *path = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&path, &size);
  if (!out)
    return NULL;
  if (*destination != '/')
    fprintf(out, "%s/", directory);
  for (const char *at; (at = strstr(destination, "%p")); destination = at + 2)
    fprintf(out, "%.*s%d", (int)(at - destination), destination, getpid());
  fputs(destination, out);
  fclose(out);
  return path;
}

static bool deliver(const char *text, size_t size, const char *directory,
                    const char *destination) {
  if (strcmp(destination, "-") == 0)
    return dprintf(STDERR_FILENO, "%s", text) >= 0;
  char *path = path_of(directory, destination);
  bool written = path && adapt_replace_file(path, text, size);
  free(path);
  return written;
}

void adapt_write_report(const struct adapt_record *records,
                        enum adapt_policy policy, const char *directory,
                        const char *destination, bool in_child) {
  bool table = strcmp(destination, "-") == 0;
  size_t count = 0;
  for (const struct adapt_record *at = records; at; at = at->next)
    count++;
  struct row *rows = calloc(count + 1, sizeof *rows);
  count = 0;
  for (const struct adapt_record *at = records; rows && at; at = at->next) {
    struct row row = {at,
                      {add_up(at, ADAPT_SERIAL), add_up(at, ADAPT_PARALLEL)}};
    if (row.version[ADAPT_SERIAL].entries ||
        row.version[ADAPT_PARALLEL].entries)
      rows[count++] = row;
  }
  if (in_child && (!count || (!table && !strstr(destination, "%p")))) {
    free(rows);
    return;
  }
  char *text = NULL;
  size_t size = 0;
  FILE *out = rows ? open_memstream(&text, &size) : NULL;
  if (out) {
    qsort(rows, count, sizeof *rows, by_time);
    (table ? put_table : put_json)(out, rows, count, policy);
  }
  if (!out || fclose(out) || !deliver(text, size, directory, destination))
    dprintf(STDERR_FILENO, "adapt: cannot write ADAPT_REPORT=%s: %s\n",
            destination, strerror(errno));
  free(text);
  free(rows);
}
