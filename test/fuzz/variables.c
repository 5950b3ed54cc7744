// The environment of a program that was built with the plugin. Each part is
// NAME=VALUE.
#include "runtime/atomic_file.h"
#include "runtime/ledger.h"
#include "runtime/record.h"
#include "runtime/report.h"
#include "runtime/rows.h"
#include "runtime/settings.h"
#include "test/fuzz/fuzz.h"

#include <sys/types.h>

char *fuzz_getenv(const char *name) {
  size_t size = strlen(name);
  for (int i = 0; i < input.parts; i++)
    if (strncmp(input.part[i], name, size) == 0 && input.part[i][size] == '=')
      return input.part[i] + size + 1;
  return nullptr;
}

char *fuzz_secure_getenv(const char *name) { return fuzz_getenv(name); }

ssize_t fuzz_write(int file, const void *bytes, size_t size) {
  (void)file;
  return (ssize_t)fwrite(bytes, 1, size, stderr);
}

pid_t fuzz_getpid(void) { return 4242; }

bool adapt_fibers_work(void) { return true; }

void *adapt_find_shared(enum adapt_shared slot) {
  (void)slot;
  return nullptr;
}

void adapt_share(enum adapt_shared slot, void *state) {
  (void)slot, (void)state;
}

bool adapt_is_stream(const char *path) { return strstr(path, "/dev/"); }

bool adapt_replace_file(const char *path, const char *text, size_t size) {
  (void)text, (void)size;
  assert(*path == '/' && !strstr(path, "%p"));
  return true;
}

void adapt_put_json(struct adapt_text *out, const struct adapt_rows *rows) {
  adapt_print(out, "%ld", rows->rank);
}

void adapt_put_table(struct adapt_text *out, const struct adapt_rows *rows) {
  adapt_put_json(out, rows);
}

static void write_report(const char *destination) {
  struct adapt_journal *journal =
      calloc(1, sizeof *journal + strlen(destination) + 1);
  journal->directory = "/";
  stpcpy(journal->destination, destination);
  adapt_write_report(journal);
  free(journal);
}

void try_input(void) {
  struct adapt_settings settings = adapt_read_settings();
  assert(settings.policy < ADAPT_POLICIES && settings.share.most_folds < 100);

  static struct adapt_ledger ledger;
  memset(&ledger, 0, offsetof(struct adapt_ledger, copy));
  adapt_join_ledger(&ledger);
  assert(*ledger.path == '/');

  const char *destination = adapt_variable("ADAPT_REPORT");
  if (destination)
    write_report(destination);
}
