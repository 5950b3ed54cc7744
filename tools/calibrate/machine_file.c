#include "tools/calibrate/machine_file.h"

#include "runtime/atomic_file.h"
#include "tools/calibrate/kept_fields.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <yajl/yajl_gen.h>

static const char *const measures[ADAPT_MEASURES] = {
    [ADAPT_CPU_TIME] = "cpu_time", [ADAPT_EVENTS] = "events"};

static bool is_stdout(const char *path) { return strcmp(path, "-") == 0; }

bool adapt_is_plain_file(const char *path) {
  return !is_stdout(path) && !adapt_is_stream(path);
}

static void cannot_write(const char *path, int cause) {
  error(EXIT_FAILURE, cause, "cannot write %s",
        is_stdout(path) ? "standard output" : path);
}

// The new file is written beside the old one, under a longer name.
static void check_folder(const char *path) {
  char *target = realpath(path, nullptr);
  struct adapt_text draft = {0};
  adapt_print(&draft, "%s.draft.XXXXXX", target ? target : path);
  int file = draft.failed ? -1 : mkstemp(draft.bytes);
  if (file < 0 || close(file) || unlink(draft.bytes))
    cannot_write(path, errno);
  free(draft.bytes);
  free(target);
}

void adapt_check_destination(const char *path) {
  struct stat status;
  if (is_stdout(path)) {
    if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
      cannot_write(path, errno);
    return;
  }
  if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
    cannot_write(path, EISDIR);
  if (access(path, W_OK) && (errno != ENOENT || adapt_is_stream(path)))
    cannot_write(path, errno);
  if (adapt_is_stream(path))
    return;
  check_folder(path);
  free(adapt_read_kept_fields(path).text.bytes);
}

static void put_bytes(void *out, const char *text, size_t size) {
  adapt_print(out, "%.*s", (int)size, text);
}

static void put_string(struct adapt_text *out, const char *text) {
  yajl_gen generator = yajl_gen_alloc(nullptr);
  yajl_gen_config(generator, yajl_gen_print_callback, put_bytes, out);
  if (*text)
    yajl_gen_string(generator, (const unsigned char *)text, strlen(text));
  else
    yajl_gen_null(generator);
  yajl_gen_free(generator);
}

// Not every architecture's kernel gives one.
static void put_processor_name(struct adapt_text *out) {
  FILE *file = fopen("/proc/cpuinfo", "re");
  if (!file)
    return;
  char line[256], name[sizeof line] = "";
  while (!*name && fgets(line, sizeof line, file))
    (void)sscanf(line, "model name : %[ -~]", name);
  fclose(file);
  if (!*name)
    return;
  adapt_print(out, "\n  \"name\": ");
  put_string(out, name);
  adapt_print(out, ",");
}

static void put_team(struct adapt_text *out, const struct adapt_scatter *team,
                     int measured, bool with_points) {
  const struct adapt_team_costs *costs = &team->costs;
  adapt_print(out,
              "\n      {\"threads\": %" PRIu64 ", \"fork_ns\": %" PRIu64
              ", \"static\": %" PRIu64,
              costs->threads, costs->fork_ns, costs->static_work);
  for (int measure = 0; measure < measured; measure++)
    adapt_print(
        out, ",\n       \"%s\": {\"low\": %" PRIu64 ", \"high\": %" PRIu64 "}",
        measures[measure], costs->window[measure].low,
        costs->window[measure].high);
  for (size_t i = 0; with_points && i < team->points; i++) {
    adapt_print(out, ",%s\n        {\"loop\": \"%s\", \"work\": %.0f",
                i ? "" : "\n       \"points\": [", team->loop[i],
                team->axis[ADAPT_WORK][i]);
    for (int measure = 0; measure < measured; measure++)
      adapt_print(out, ", \"%s\": %.0f", measures[measure],
                  team->axis[measure][i]);
    adapt_print(out, ", \"speedup\": %.3f}", team->axis[ADAPT_SPEEDUP][i]);
  }
  adapt_print(out, with_points ? "]}" : "}");
}

static struct adapt_text compose(const struct adapt_kept_fields *kept,
                                 const struct adapt_setup *setup,
                                 const struct adapt_scatter *teams,
                                 size_t count, bool with_points) {
  struct adapt_text out = {.failed = kept->text.failed};
  adapt_print(&out, "{\n  \"format\": \"adapt-machine\",\n  \"version\": %d,",
              ADAPT_MACHINE_VERSION);
  if (!kept->has_name)
    put_processor_name(&out);
  adapt_print(&out, "%s\n  \"calibration\": {\n    \"operation_ns\": {",
              kept->text.size ? kept->text.bytes : "");
  for (int op = 0; op < ADAPT_OPERATIONS; op++)
    adapt_print(&out, "%s\n      \"%s\": %.3f", op ? "," : "",
                adapt_operation_names[op],
                setup->operations.cost[op] / ADAPT_WORK_PER_NS);
  adapt_print(&out, "\n    },\n    \"counter\": ");
  put_string(&out, setup->counter.event);
  adapt_print(&out, ",\n    \"teams\": [");
  for (size_t i = 0; i < count; i++) {
    adapt_print(&out, "%s", i ? "," : "");
    put_team(&out, &teams[i], *setup->counter.event ? ADAPT_MEASURES : 1,
             with_points);
  }
  adapt_print(&out, "\n    ]\n  }\n}\n");
  return out;
}

static void replace(const char *path, const struct adapt_text *text) {
  struct stat old;
  bool existed = adapt_is_plain_file(path) && stat(path, &old) == 0;
  if (!adapt_replace_file(path, text->bytes, text->size))
    cannot_write(path, errno);
  // Some file systems have no modes.
  if (existed)
    (void)chmod(path, old.st_mode & ALLPERMS);
}

void adapt_write_machine_file(const char *path, const struct adapt_setup *setup,
                              const struct adapt_scatter *teams, size_t count) {
  // The file may have been edited during the measurements.
  struct adapt_kept_fields kept = {0};
  if (adapt_is_plain_file(path))
    kept = adapt_read_kept_fields(path);
  struct adapt_text text = compose(&kept, setup, teams, count, true);
  if (text.size > ADAPT_MOST_MACHINE_BYTES) {
    free(text.bytes);
    text = compose(&kept, setup, teams, count, false);
  }
  if (text.failed || text.size > ADAPT_MOST_MACHINE_BYTES)
    cannot_write(path, text.failed ? ENOMEM : EFBIG);
  if (is_stdout(path))
    fwrite(text.bytes, 1, text.size, stdout);
  else
    replace(path, &text);
  free(text.bytes);
  free(kept.text.bytes);
}
