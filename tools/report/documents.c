#include "tools/report/documents.h"

#include "cost-model/calibration.h"
#include "tools/report/kinds.h"
#include "tools/report/machine.h"

#include <inttypes.h>
#include <string.h>

enum { REPORT_VERSION = 1 };

// The storage of every field, except those of the calibration.
struct document {
  char *format;
  uint64_t version;
  struct adapt_process_facts process;
  struct adapt_machine_file machine;

  struct adapt_site_row row;
  char *timeline;
  uint64_t least_size;
  struct adapt_size_band band, bands[ADAPT_BANDS];
  GArray *waiting; // for "step_ns", which may come last

  struct adapt_merger *merger;
  GArray *processes, *machines;
};

#define AT(member) .offset = offsetof(struct document, member)

static char *finish_band(void *storage, const void *argument G_GNUC_UNUSED) {
  struct document *document = storage;
  struct adapt_site_row *row = &document->row;
  document->band.index = adapt_band_of(document->least_size);
  if (row->bands && row->band[row->bands - 1].index >= document->band.index)
    return g_strdup("the sizes do not rise from band to band");
  if (adapt_both(document->band.version).count)
    row->band[row->bands++] = document->band;
  return nullptr;
}

static char *finish_row(void *storage, const void *kind) {
  struct document *document = storage;
  document->row.kind = kind;
  struct adapt_site_steps waiting = {
      .site = adapt_merge_row(document->merger, &document->row)};
  g_autofree char *timeline = document->timeline;
  document->timeline = nullptr;
  if (!timeline)
    return nullptr;
  if (!adapt_parse_steps(timeline, &waiting.steps))
    return g_strdup("\"timeline\" is not up to 64 digits and dashes");
  g_array_append_val(document->waiting, waiting);
  return nullptr;
}

static char *finish_report(struct document *document) {
  uint64_t step_ns = document->process.step_ns;
  if (step_ns & (step_ns - 1))
    return g_strdup("\"step_ns\" is not a power of two");
  if (step_ns)
    adapt_merge_steps(document->merger, (void *)document->waiting->data,
                      document->waiting->len,
                      (unsigned)__builtin_ctzll(step_ns));
  g_array_append_val(document->processes, document->process);
  return nullptr;
}

static char *finish_document(void *storage,
                             const void *argument G_GNUC_UNUSED) {
  struct document *document = storage;
  g_autofree char *format = document->format;
  document->format = nullptr;
  bool is_report = g_strcmp0(format, "adapt-report") == 0;
  if (!is_report && g_strcmp0(format, "adapt-machine") != 0)
    return g_strdup("is JSON, but its \"format\" is neither \"adapt-report\" "
                    "nor \"adapt-machine\"");
  unsigned newest = is_report ? REPORT_VERSION : ADAPT_MACHINE_VERSION;
  if (!document->version)
    return g_strdup("lacks a \"version\" of 1 or more");
  if (document->version > newest)
    return g_strdup_printf("is %s version %" PRIu64 ", and this adapt reads up "
                           "to version %u; use a newer one",
                           format, document->version, newest);
  char *fault = is_report ? finish_report(document) : nullptr;
  if (!is_report)
    g_array_append_val(document->machines, document->machine);
  document->version = 0;
  document->process = (struct adapt_process_facts){0};
  document->machine = (struct adapt_machine_file){0};
  g_array_set_size(document->waiting, 0);
  return fault;
}

static const struct adapt_json_field band_fields[] = {
    {"size", ADAPT_JSON_WHOLE, true, AT(least_size)},
    {"first count", ADAPT_JSON_WHOLE, true, AT(band.version[0].count)},
    {"first time", ADAPT_JSON_WHOLE, true, AT(band.version[0].ns)},
    {"second count", ADAPT_JSON_WHOLE, true, AT(band.version[1].count)},
    {"second time", ADAPT_JSON_WHOLE, true, AT(band.version[1].ns)},
    {0}};

static const struct adapt_json_field band = {
    .type = ADAPT_JSON_TUPLE, .members = band_fields, .finish = finish_band};

// `tables` owns the copy.
static const struct adapt_json_field *
table_of(GPtrArray *tables, const struct adapt_json_field *fields,
         size_t size) {
  void *copy = memcpy(g_malloc0(size + sizeof *fields), fields, size);
  g_ptr_array_add(tables, copy);
  return copy;
}

static struct adapt_json_field
version_field(GPtrArray *tables, const struct adapt_site_kind *kind, int i) {
  const struct adapt_json_field fields[] = {
      {"reason", ADAPT_JSON_TEXT, AT(row.account.version_reason[i])},
      {kind->counted, ADAPT_JSON_WHOLE, true, AT(row.total[i].count)},
      {"seconds", ADAPT_JSON_SECONDS, true, AT(row.total[i].ns)}};
  return (struct adapt_json_field){
      kind->version_key[i], ADAPT_JSON_OBJECT, true,
      .members = table_of(tables, fields, sizeof fields)};
}

static struct adapt_json_field list_field(GPtrArray *tables,
                                          const struct adapt_site_kind *kind) {
  const struct adapt_json_field versions[] = {
      version_field(tables, kind, ADAPT_FIRST),
      version_field(tables, kind, ADAPT_SECOND)};
  const struct adapt_json_field fields[] = {
      {"file", ADAPT_JSON_TEXT, AT(row.file)},
      {"line", ADAPT_JSON_WHOLE, AT(row.line)},
      {"function", ADAPT_JSON_TEXT, AT(row.function)},
      {"class", ADAPT_JSON_TEXT, AT(row.account.class_name)},
      {"obstacle", ADAPT_JSON_TEXT, AT(row.account.obstacle)},
      {"cause", ADAPT_JSON_TEXT, AT(row.account.cause)},
      {"threads", ADAPT_JSON_WHOLE, AT(row.account.threads)},
      {"team", ADAPT_JSON_WHOLE, AT(row.account.team)},
      {"fork_ns", ADAPT_JSON_WHOLE, AT(row.account.fork_ns)},
      {"iteration_work", ADAPT_JSON_WHOLE, AT(row.account.iteration_work)},
      {"reason", ADAPT_JSON_TEXT, AT(row.account.reason)},
      {"versions", ADAPT_JSON_OBJECT, true,
       .members = table_of(tables, versions, sizeof versions)},
      {"sizes", ADAPT_JSON_LIST, .members = &band},
      {"timeline", ADAPT_JSON_TEXT, AT(timeline)},
      {"distance", ADAPT_JSON_WHOLE, AT(row.account.distance)}};
  const struct adapt_json_field row = {
      .type = ADAPT_JSON_OBJECT,
      .members = table_of(tables, fields, sizeof fields),
      .finish = finish_row,
      .argument = kind};
  return (struct adapt_json_field){kind->list, ADAPT_JSON_LIST,
                                   .members =
                                       table_of(tables, &row, sizeof row)};
}

char *adapt_read_documents(struct adapt_source *source,
                           struct adapt_merger *merger, GArray *processes,
                           GArray *machines) {
  g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(g_free);
  struct adapt_json_field fields[] = {
      [ADAPT_KINDS] = {"format", ADAPT_JSON_TEXT, AT(format)},
      {"version", ADAPT_JSON_WHOLE, AT(version)},
      {"policy", ADAPT_JSON_TEXT, AT(process.policy)},
      {"counter", ADAPT_JSON_TEXT, AT(process.counter)},
      {"seconds", ADAPT_JSON_SECONDS, AT(process.ns)},
      {"step_ns", ADAPT_JSON_WHOLE, AT(process.step_ns)},
      {"name", ADAPT_JSON_TEXT, AT(machine.name)},
      {"calibration", ADAPT_JSON_OBJECT, AT(machine),
       .members = adapt_calibration_fields},
      {0}};
  for (int kind = 0; kind < ADAPT_KINDS; kind++)
    fields[kind] = list_field(tables, &adapt_kinds[kind]);
  const struct adapt_json_field root = {
      .type = ADAPT_JSON_OBJECT, .members = fields, .finish = finish_document};

  g_autoptr(GArray) waiting =
      g_array_new(false, false, sizeof(struct adapt_site_steps));
  struct document document = {.waiting = waiting,
                              .merger = merger,
                              .processes = processes,
                              .machines = machines};
  document.row.band = document.bands;
  char *fault = adapt_read_json(source, &root, &document);
  adapt_clear_row(&document.row);
  g_free(document.timeline);
  return fault;
}
