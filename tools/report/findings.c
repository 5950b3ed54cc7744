#include "tools/report/findings.h"

#include "tools/report/decisions.h"
#include "tools/report/documents.h"
#include "tools/report/machine.h"
#include "tools/report/records.h"
#include "tools/report/wording.h"

#include <errno.h>
#include <error.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <threads.h>
#include <unistd.h>

enum syntax { EMPTY, JSON, YAML, BITSTREAM, FOREIGN };

// Results stay with their file until all are read, to keep their order.
struct input {
  const char *path;
  bool is_repeat, is_record;
  char *fault;
  GArray *processes, *machines;
};

struct queue {
  struct input *inputs;
  size_t count;
  _Atomic size_t next;
  const struct adapt_findings *findings;
};

static enum syntax syntax_of(const struct adapt_source *source) {
  size_t at = 0;
  while (at < source->size && g_ascii_isspace(source->piece[at]))
    at++;
  char start[5] = "";
  if (at == source->size)
    return at < ADAPT_PIECE_BYTES / 4 ? EMPTY : FOREIGN;
  memcpy(start, source->piece + at, MIN(source->size - at, sizeof start - 1));
  if (*start == '{')
    return JSON;
  if (*start == '#' || g_str_has_prefix(start, "---"))
    return YAML;
  return strcmp(start, "RMRK") == 0 ? BITSTREAM : FOREIGN;
}

static char *read_source(struct input *input, struct adapt_source *source,
                         const struct adapt_findings *findings) {
  switch (syntax_of(source)) {
  case JSON:
    return adapt_read_documents(source, findings->merger, input->processes,
                                input->machines);
  case EMPTY:
    // The compiler leaves an empty record for a file without remarks. A report
    // is never empty, and only the name can tell the two apart.
    if (g_str_has_suffix(input->path, ".json"))
      return g_strdup("is empty");
    input->is_record = true;
    return nullptr;
  case YAML:
    input->is_record = true;
    return adapt_read_records(source, findings->decision_set);
  case BITSTREAM:
    return g_strdup("is a bitstream record; compile with "
                    "-fsave-optimization-record=yaml");
  default:
    return g_strdup("is not a report (ADAPT_REPORT=PATH), a machine file or "
                    "an optimisation record");
  }
}

static int read_inputs(void *context) {
  struct queue *queue = context;
  for (size_t i; (i = queue->next++) < queue->count;) {
    struct input *input = &queue->inputs[i];
    if (input->is_repeat)
      continue;
    struct adapt_source *source = adapt_open_source(input->path);
    input->fault = read_source(input, source, queue->findings);
    if (source->error) {
      g_free(input->fault);
      input->fault = source->error == EILSEQ
                         ? g_strdup("is truncated or damaged UTF-16")
                         : g_strdup(g_strerror(source->error));
    }
    adapt_close_source(source);
  }
  return 0;
}

// A thread that cannot be started leaves its share to the others.
static void read_on_all_cores(struct queue *queue) {
  size_t wanted = MIN(queue->count, g_get_num_processors()), started = 0;
  g_autofree thrd_t *threads = g_new(thrd_t, wanted);
  while (started + 1 < wanted &&
         thrd_create(&threads[started], read_inputs, queue) == thrd_success)
    started++;
  read_inputs(queue);
  while (started)
    thrd_join(threads[--started], nullptr);
}

// Overlapping patterns must not count a process twice.
static bool is_repeat(GHashTable *seen, const char *path) {
  struct stat status;
  if (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status)
                             : stat(path, &status))
    return false;
  return !g_hash_table_add(seen,
                           g_strdup_printf("%ju %ju", (uintmax_t)status.st_dev,
                                           (uintmax_t)status.st_ino));
}

static void move_items(GArray *to, GArray *from) {
  g_array_append_vals(to, from->data, from->len);
  g_array_unref(from);
}

static bool collect(struct adapt_findings *findings, struct input *input) {
  move_items(findings->processes, input->processes);
  move_items(findings->machines, input->machines);
  findings->record_files += input->is_record;
  if (!input->fault)
    return true;
  g_autofree char *message = adapt_visible(
      "%s: %s", strcmp(input->path, "-") == 0 ? "standard input" : input->path,
      input->fault);
  error(0, 0, "%s", message);
  g_free(input->fault);
  return false;
}

bool adapt_read_findings(struct adapt_findings *findings, char *const *paths,
                         size_t count) {
  const guint process_size = sizeof(struct adapt_process_facts);
  const guint machine_size = sizeof(struct adapt_machine_file);
  *findings = (struct adapt_findings){
      .decision_set = adapt_new_decision_set(),
      .processes = g_array_new(false, false, process_size),
      .machines = g_array_new(false, false, machine_size),
      .merger = adapt_new_merger()};
  g_autofree struct input *inputs = g_new(struct input, count);
  g_autoptr(GHashTable) seen =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (size_t i = 0; i < count; i++)
    inputs[i] =
        (struct input){.path = paths[i],
                       .is_repeat = is_repeat(seen, paths[i]),
                       .processes = g_array_new(false, false, process_size),
                       .machines = g_array_new(false, false, machine_size)};
  read_on_all_cores(&(struct queue){inputs, count, .findings = findings});

  bool sound = true;
  for (size_t i = 0; i < count; i++)
    sound &= collect(findings, &inputs[i]);
  for (int kind = 0; kind < ADAPT_KINDS; kind++)
    findings->sites[kind] =
        adapt_merged_sites(findings->merger, &adapt_kinds[kind]);
  findings->decisions = adapt_list_decisions(findings->decision_set,
                                             findings->sites[ADAPT_LOOPS]);
  return sound;
}

bool adapt_looks_like_input(const char *path) {
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return false;
  struct adapt_source *source = adapt_open_source(path);
  enum syntax syntax = syntax_of(source);
  adapt_close_source(source);
  return syntax == JSON || syntax == YAML;
}
