#include "runtime/rows.h"

#include "runtime/libc.h"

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

static uint64_t time_in(const struct adapt_tally *tally) {
  enum { CHANCE_NS = 12000000 }; // a few ticks
  uint64_t ns = tally->ns, tick_ns = tally->tick_ns;
  return tick_ns > ns + ns / 4 + CHANCE_NS ? tick_ns : ns;
}

struct adapt_total adapt_add_up(const struct adapt_record *record, int version,
                                unsigned first, unsigned end) {
  struct adapt_total total = {0};
  uint64_t longest = 0;
  for (int shard = -1; shard < ADAPT_SHARDS; shard++) {
    const struct adapt_tallies *tallies =
        shard < 0 ? &record->tallies : record->shard[shard];
    for (unsigned band = first; tallies && band < end; band++) {
      const struct adapt_tally *tally = &tallies->of[band][version];
      total.entries += tally->entries;
      uint64_t ns = time_in(tally);
      total.ns += ns;
      if (tally->entries && ns >= longest) {
        longest = ns;
        total.reason = tally->reason;
      }
    }
  }
  return total;
}

static uint64_t time_of(const struct adapt_row *row) {
  return row->version[ADAPT_SERIAL].ns + row->version[ADAPT_PARALLEL].ns;
}

static int by_kind_and_time(const void *left, const void *right) {
  const struct adapt_row *a = left, *b = right;
  if (a->record->list != b->record->list)
    return (int)a->record->list - (int)b->record->list;
  return (time_of(a) < time_of(b)) - (time_of(a) > time_of(b));
}

struct adapt_rows adapt_collect_rows(const struct adapt_journal *journal) {
  const struct adapt_record *first = journal->first;
  size_t count = 0;
  for (const struct adapt_record *at = first; at; at = at->next)
    count++;
  struct adapt_rows rows = {.journal = journal,
                            .rank = rank(),
                            .row = calloc(count + 1, sizeof *rows.row)};
  if (!rows.row)
    return rows;
  for (const struct adapt_record *at = first; at; at = at->next) {
    struct adapt_row *row = &rows.row[rows.all];
    row->record = at;
    for (int version = 0; version < ADAPT_VERSIONS; version++)
      row->version[version] = adapt_add_up(at, version, 0, ADAPT_BANDS);
    if (row->version[ADAPT_SERIAL].entries ||
        row->version[ADAPT_PARALLEL].entries) {
      rows.count[at->list]++;
      rows.all++;
    }
  }
  qsort(rows.row, rows.all, sizeof *rows.row, by_kind_and_time);
  return rows;
}

const char *adapt_reason_of(const struct adapt_row *row) {
  const struct adapt_total *first = &row->version[ADAPT_SERIAL];
  const struct adapt_total *second = &row->version[ADAPT_PARALLEL];
  bool swap = !first->entries ||
              (second->entries && second->reason != ADAPT_ON_TRIAL &&
               (second->ns > first->ns || first->reason == ADAPT_ON_TRIAL));
  return adapt_reason_text((swap ? second : first)->reason);
}

void adapt_put_name(struct adapt_text *out, const char *text, bool json) {
  for (const char *plain = text;; text++) {
    unsigned char c = (unsigned char)*text;
    if (c >= ' ' && c != 127 && !(json && (c == '"' || c == '\\')))
      continue;
    adapt_print(out, c ? "%.*s\\u%04x" : "%.*s", (int)(text - plain), plain, c);
    if (!c)
      return;
    plain = text + 1;
  }
}
