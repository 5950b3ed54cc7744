// Numbers are formatted as integers, because the host may have set a locale
// with a decimal comma.
#include "runtime/report.h"

#include "runtime/atomic_file.h"
#include "runtime/libc.h"
#include "runtime/text.h"

#include <inttypes.h>

#define FORMAT_VERSION 1

struct total {
  uint64_t entries, ns;
  enum adapt_reason reason; // of the sizes that took the most time
};

struct row {
  const struct adapt_record *record;
  struct total version[ADAPT_VERSIONS];
};

// The regions or the loops that ran, longest first.
struct rows {
  const struct row *first;
  size_t count;
};

static const char version_names[2][ADAPT_VERSIONS][11] = {
    {"serial", "parallel"}, {"plain", "look_ahead"}};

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
    [ADAPT_NOT_COMPARED] = "too few iterations so far to compare",
    [ADAPT_CORES_SHARED] = "other processes were using the cores",
};

static long number_in(const char *variable) {
  enum { MOST = 100000000 };
  const char *digit = adapt_variable(variable);
  long number = digit ? 0 : -1;
  for (; digit && *digit >= '0' && *digit <= '9' && number < MOST; digit++)
    number = 10 * number + (*digit - '0');
  return digit && *digit ? -1 : number;
}

// In a job of several ranks under Open MPI, MPICH's family or srun; else -1.
static long rank(void) {
  static const char variables[][2][21] = {
      {"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"},
      {"PMI_SIZE", "PMI_RANK"},
      {"SLURM_STEP_NUM_TASKS", "SLURM_PROCID"}};
  for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
    if (number_in(variables[i][0]) > 1)
      return number_in(variables[i][1]);
  return -1;
}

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

static int by_kind_and_time(const void *left, const void *right) {
  const struct row *a = left, *b = right;
  if (a->record->is_loop != b->record->is_loop)
    return a->record->is_loop - b->record->is_loop;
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
static void put_text(struct adapt_text *out, const char *text, bool json) {
  for (; *text; text++) {
    unsigned char c = (unsigned char)*text;
    if (c < ' ' || c == 127 || (json && (c == '"' || c == '\\')))
      adapt_print(out, "\\u%04x", c);
    else
      adapt_print(out, "%c", c);
  }
}

static void put_field(struct adapt_text *out, const char *name,
                      const char *text) {
  adapt_print(out, *text ? "\"%s\": \"" : "\"%s\": null", name);
  put_text(out, text, true);
  adapt_print(out, *text ? "\", " : ", ");
}

static void put_number(struct adapt_text *out, const char *name,
                       uint32_t number) {
  adapt_print(out, number ? "\"%s\": %u, " : "\"%s\": null, ", name, number);
}

static void put_json_row(struct adapt_text *out, const struct row *row) {
  const struct adapt_record *record = row->record;
  adapt_print(out, "\n    {");
  put_field(out, "file", record->file);
  put_number(out, "line", record->line);
  put_field(out, "function", record->function);
  if (record->is_loop) {
    put_number(out, "distance", record->distance);
  } else {
    put_field(out, "class", adapt_class_name(record->kind));
    put_field(out, "obstacle", record->obstacle);
    put_number(out, "threads", record->most_threads);
  }
  put_field(out, "reason", reason_of(row));
  adapt_print(out, "\"versions\": {");
  for (int version = 0; version < ADAPT_VERSIONS; version++) {
    const struct total *total = &row->version[version];
    adapt_print(out, "%s\n      \"%s\": {", version ? "," : "",
                version_names[record->is_loop][version]);
    put_field(out, "reason", total->entries ? reasons[total->reason] : "");
    adapt_print(out,
                "\"%s\": %" PRIu64 ", \"seconds\": %" PRIu64 ".%09" PRIu64 "}",
                record->is_loop ? "iterations" : "entries", total->entries,
                total->ns / 1000000000, total->ns % 1000000000);
  }
  adapt_print(out, "}}");
}

static void put_json_list(struct adapt_text *out, const char *name,
                          struct rows rows) {
  adapt_print(out, ",\n  \"%s\": [", name);
  for (size_t i = 0; i < rows.count; i++) {
    adapt_print(out, "%s", i ? "," : "");
    put_json_row(out, &rows.first[i]);
  }
  adapt_print(out, "\n  ]");
}

static void put_json(struct adapt_text *out, struct rows regions,
                     struct rows loops, enum adapt_policy policy) {
  adapt_print(out,
              "{\n  \"format\": \"adapt-report\",\n  \"version\": %d,\n"
              "  \"pid\": %d,\n  \"policy\": \"%s\"",
              FORMAT_VERSION, getpid(), adapt_policy_name(policy));
  adapt_print(out, rank() < 0 ? ",\n  \"rank\": null" : ",\n  \"rank\": %ld",
              rank());
  put_json_list(out, "regions", regions);
  put_json_list(out, "loops", loops);
  adapt_print(out, "\n}\n");
}

static void put_table_rows(struct adapt_text *out, struct rows rows) {
  for (const struct row *row = rows.first; row < rows.first + rows.count;
       row++) {
    const struct adapt_record *record = row->record;
    for (const struct total *total = row->version;
         total < row->version + ADAPT_VERSIONS; total++)
      adapt_print(out, "%10" PRIu64 " %7" PRIu64 ".%02" PRIu64 "  ",
                  total->entries, total->ns / 1000000,
                  total->ns % 1000000 / 10000);
    if (record->is_loop)
      adapt_print(out, record->distance ? "%8u  " : "       -  ",
                  record->distance);
    else
      adapt_print(out, "%7u  %-9s  ", record->most_threads,
                  adapt_class_name(record->kind));
    put_text(out, record->file, false);
    adapt_print(out, record->line ? ":%u " : " ", record->line);
    put_text(out, record->function, false);
    adapt_print(out, ": %s%s", reason_of(row), *record->obstacle ? "; " : "");
    put_text(out, record->obstacle, false);
    adapt_print(out, "\n");
  }
}

static void put_table(struct adapt_text *out, struct rows regions,
                      struct rows loops, enum adapt_policy policy) {
  adapt_print(out,
              rank() < 0 ? "adapt: process %d" : "adapt: process %d, rank %ld",
              getpid(), rank());
  adapt_print(out, ", policy %s, %zu region%s", adapt_policy_name(policy),
              regions.count, regions.count == 1 ? "" : "s");
  if (loops.count)
    adapt_print(out, " and %zu loop%s", loops.count,
                loops.count == 1 ? "" : "s");
  adapt_print(out, " entered\n");
  if (regions.count)
    adapt_print(out, "    serial         ms    parallel         ms  threads  "
                     "class      region\n");
  put_table_rows(out, regions);
  if (loops.count)
    adapt_print(
        out, "     plain         ms  look-ahead         ms  distance  loop\n");
  put_table_rows(out, loops);
}

// Before the extension, if the file's name has one.
static void insert_rank(struct adapt_text *path) {
  size_t dot = path->size;
  for (size_t at = path->size - 1; path->bytes[at] != '/' && dot == path->size;
       at--)
    if (path->bytes[at] == '.' && path->bytes[at - 1] != '/')
      dot = at;
  struct adapt_text ranked = {0};
  adapt_print(&ranked, "%.*s.%ld%s", (int)dot, path->bytes, rank(),
              path->bytes + dot);
  free(path->bytes);
  *path = ranked;
}

static bool deliver(const struct adapt_text *text, const char *directory,
                    const char *destination) {
  if (strcmp(destination, "-") == 0)
    return adapt_write_to_stderr(text);
  struct adapt_text path = {0};
  bool by_rank = rank() >= 0 && !strstr(destination, "%p");
  if (*destination != '/')
    adapt_print(&path, "%s/", directory);
  for (const char *at; (at = strstr(destination, "%p")); destination = at + 2)
    adapt_print(&path, "%.*s%d", (int)(at - destination), destination,
                getpid());
  adapt_print(&path, "%s", destination);
  if (by_rank && !path.failed && !adapt_is_stream(path.bytes))
    insert_rank(&path);
  bool written =
      !path.failed && adapt_replace_file(path.bytes, text->bytes, text->size);
  free(path.bytes);
  return written;
}

void adapt_write_report(const struct adapt_record *records,
                        enum adapt_policy policy, const char *directory,
                        const char *destination, bool in_child) {
  bool table = strcmp(destination, "-") == 0;
  size_t count = 0, loops = 0;
  for (const struct adapt_record *at = records; at; at = at->next)
    count++;
  struct row *rows = calloc(count + 1, sizeof *rows);
  count = 0;
  for (const struct adapt_record *at = records; rows && at; at = at->next) {
    struct row row = {at,
                      {add_up(at, ADAPT_SERIAL), add_up(at, ADAPT_PARALLEL)}};
    if (row.version[ADAPT_SERIAL].entries ||
        row.version[ADAPT_PARALLEL].entries) {
      rows[count++] = row;
      loops += at->is_loop;
    }
  }
  if (in_child && (!count || (!table && !strstr(destination, "%p")))) {
    free(rows);
    return;
  }
  struct adapt_text text = {.failed = !rows}, complaint = {0};
  if (rows) {
    qsort(rows, count, sizeof *rows, by_kind_and_time);
    (table ? put_table : put_json)(&text, (struct rows){rows, count - loops},
                                   (struct rows){rows + count - loops, loops},
                                   policy);
  }
  if (text.failed || !deliver(&text, directory, destination)) {
    adapt_print(&complaint, "adapt: cannot write ADAPT_REPORT=%s: %m\n",
                destination);
    adapt_write_to_stderr(&complaint);
  }
  free(complaint.bytes);
  free(text.bytes);
  free(rows);
}
